package io.nyala.daemon.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import io.nyala.daemon.http.Request;
import io.nyala.daemon.http.Response;
import io.nyala.daemon.security.Secrets;
import io.nyala.daemon.web.view.Answer;
import io.nyala.daemon.web.view.Block;
import io.nyala.daemon.web.view.Link;
import io.nyala.daemon.web.view.Tone;
import io.nyala.daemon.web.view.View;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Turns what pages give into HTTP, as a document or as JSON. */
record Responses(Frame frame) {
    /** No script or style but this daemon's own files, no string taken as markup, and no frame around a page. */
    private static final String POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
                    + "form-action 'self'; base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

    /** Loaded at its first use, which most daemons never come to. */
    private static final class Json {
        static final Gson WRITER = new GsonBuilder().serializeNulls().create();
    }

    static Response guarded(Response response) {
        return response.with("Content-Security-Policy", POLICY)
                .with("X-Frame-Options", "DENY")
                .with("Cross-Origin-Resource-Policy", "same-origin")
                .with("Cross-Origin-Opener-Policy", "same-origin")
                .with("Referrer-Policy", "same-origin");
    }

    Response of(Answer answer, Visit visit) {
        return switch (answer) {
            case View view when visit.wantsJson() -> json(200, view.json(visit.here()));
            case View view -> html(200, frame.document(view, visit.here(), Optional.of(visit)));
            case Answer.Text text
            when visit.wantsJson() && !text.contentType().equals(Answer.Json.CONTENT_TYPE) ->
                json(text.status(), Map.of("contents", text.text()));
            case Answer.Text text -> fresh(text.status(), text.contentType(), text.text());
            case Answer.Json json -> json(200, json.fields());
        };
    }

    /** A page for a browser, and the bare reason for a program. */
    Response of(Refusal refusal, Request request, Optional<Visit> visit) {
        String reason = Secrets.hide(refusal.reason());
        if (request.parameter("json").isPresent()) {
            return json(refusal.status(), Map.of("error", reason));
        } else if (!request.header("Accept").orElse("").contains("text/html")) {
            return Response.text(refusal.status(), reason + "\n");
        }
        String title = switch (refusal.status()) {
            case 401 -> "Sign in";
            case 403 -> "Not allowed";
            case 404 -> "Not found";
            default -> "That did not work";
        };
        View view = new View(title).withoutJson().add(Block.notice(Tone.BAD, reason));
        Link here = Link.to("/error");
        return html(refusal.status(), frame.document(view, here, visit));
    }

    static Response of(Asset asset, Request request) {
        byte[] content = asset.read();
        CRC32 checksum = new CRC32();
        checksum.update(content);
        String tag = "\"" + checksum.getValue() + "\"";
        boolean isKnown = request.header("If-None-Match").filter(tag::equals).isPresent();
        return Response.of(isKnown ? 304 : 200, asset.contentType(), isKnown ? new byte[0] : content)
                .with("ETag", tag)
                .with("Cache-Control", "no-cache");
    }

    private static Response html(int status, String document) {
        return fresh(status, "text/html; charset=utf-8", document);
    }

    private static Response json(int status, Map<String, ? extends @Nullable Object> fields) {
        return fresh(status, Answer.Json.CONTENT_TYPE, Json.WRITER.toJson(fields));
    }

    private static Response fresh(int status, String contentType, String body) {
        return Response.of(status, contentType, body.getBytes(UTF_8)).with("Cache-Control", "no-store");
    }
}
