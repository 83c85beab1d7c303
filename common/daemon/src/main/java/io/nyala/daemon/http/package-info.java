/** A small, strict HTTP/1.1 server on bounded sockets, for the web pages and for HiveServer2 over HTTP. */
@NullMarked
package io.nyala.daemon.http;

import org.jspecify.annotations.NullMarked;
