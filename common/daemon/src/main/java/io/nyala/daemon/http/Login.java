package io.nyala.daemon.http;

import io.nyala.daemon.security.Authenticator;
import io.nyala.daemon.security.HeaderCheck;
import io.nyala.daemon.security.Identity;
import java.io.IOException;

/** Lets a request through to a handler once it is known whose it is. Any other gets 401 and the challenges. */
public record Login(Authenticator authenticator, Handler handler) implements HttpListener.Handler {
    public interface Handler {
        Response answer(Request request, Identity identity) throws IOException;
    }

    @Override
    public Response answer(Request request) throws IOException {
        return switch (authenticator.checkHeaders(request::header, request.peer())) {
            case HeaderCheck.Accepted(var identity, var headers) ->
                handler.answer(request, identity).with(headers);
            case HeaderCheck.Refused(var reason, var headers) ->
                Response.text(401, reason).with(headers);
        };
    }
}
