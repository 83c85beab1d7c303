/** Server sockets whose clients cost bounded memory and time, whatever they send or fail to send. */
@NullMarked
package io.nyala.daemon.net;

import org.jspecify.annotations.NullMarked;
