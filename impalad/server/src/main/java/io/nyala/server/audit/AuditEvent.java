package io.nyala.server.audit;

import io.nyala.daemon.security.Secrets;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.server.access.Permit;
import io.nyala.server.profile.JsonLine;
import io.nyala.server.profile.QueryStatus;
import io.nyala.server.profile.Submission;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * One record of the audit log.
 *
 * @param status empty for a success
 * @param isRefusal whether a privilege or a credential was lacking
 */
public record AuditEvent(
        String queryId,
        String sessionId,
        Instant start,
        boolean isRefusal,
        String status,
        String user,
        Optional<String> impersonator,
        String type,
        String address,
        String sql,
        List<Permit.Touch> objects) {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd HH:mm:ss.SSSSSSSSS", Locale.ROOT)
            .withZone(ZoneId.systemDefault());

    public static AuditEvent of(
            Submission asked,
            String type,
            String sql,
            Optional<QueryStatus.Failure> failure,
            List<Permit.Touch> objects) {
        return new AuditEvent(
                asked.id(),
                asked.session(),
                asked.start(),
                failure.filter(why -> why.code() == ErrorCode.ACCESS_DENIED).isPresent(),
                failure.map(QueryStatus.Failure::message).orElse(""),
                asked.user(),
                asked.impersonator(),
                type,
                asked.address(),
                sql,
                objects);
    }

    /** Of what is no statement, such as a login. */
    public static AuditEvent refusal(String type, String user, String connectedUser, String address, String reason) {
        return new AuditEvent(
                "",
                "",
                Instant.now(),
                /* isRefusal= */ true,
                reason,
                user,
                Optional.of(connectedUser).filter(proxy -> !proxy.isEmpty() && !proxy.equals(user)),
                type,
                address,
                "",
                List.of());
    }

    /** An object whose only key is the time of writing. */
    String toJson(long nowMillis) {
        return JsonLine.object(json -> {
            json.writeObjectFieldStart(Long.toString(nowMillis));
            json.writeStringField("query_id", queryId);
            json.writeStringField("session_id", sessionId);
            json.writeStringField("start_time", TIME.format(start));
            json.writeBooleanField("authorization_failure", isRefusal);
            json.writeStringField("status", status);
            json.writeStringField("user", user);
            json.writeStringField("impersonator", impersonator.orElse(null));
            json.writeStringField("statement_type", type);
            json.writeStringField("network_address", address);
            // Impala makes spaces of line breaks, which hides where a comment ends.
            json.writeStringField("sql_statement", sql);
            JsonLine.objects(json, "catalog_objects", objects, object -> {
                json.writeStringField("name", Secrets.hide(object.resource().name()));
                json.writeStringField("object_type", object.resource().kind().name());
                json.writeStringField("privilege", object.privilege());
            });
            json.writeEndObject();
        });
    }
}
