package io.nyala.daemon.security;

import java.util.List;
import java.util.Map;

/** What came of the credentials in a request's headers. Either way the response must carry {@link #headers}. */
public sealed interface HeaderCheck {
    List<Map.Entry<String, String>> headers();

    /** The headers may set a cookie, and prove the server to a Kerberos client. */
    record Accepted(Identity identity, List<Map.Entry<String, String>> headers) implements HeaderCheck {}

    /** The headers are the challenges. */
    record Refused(String reason, List<Map.Entry<String, String>> headers) implements HeaderCheck {}
}
