package io.nyala.daemon.web;

import static java.util.Objects.requireNonNull;

import io.nyala.daemon.web.view.Link;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** A script, style sheet or picture on the class path. */
record Asset(Class<?> neighbour, String name) {
    static Link link(String name) {
        return Link.to("/static/" + name);
    }

    String contentType() {
        return switch (name.substring(name.lastIndexOf('.'))) {
            case ".js" -> "text/javascript; charset=utf-8";
            case ".css" -> "text/css; charset=utf-8";
            case ".svg" -> "image/svg+xml";
            default -> throw new IllegalStateException("the type of " + name + " is not known");
        };
    }

    byte[] read() {
        try (InputStream resource = requireNonNull(neighbour.getResourceAsStream(name), name)) {
            return resource.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
