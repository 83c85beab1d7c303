package io.nyala.daemon.web.view;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a page gives. */
public sealed interface Answer permits View, Answer.Text, Answer.Json {
    /** Sent as it is, or with {@code ?json} as the field {@code contents}. */
    record Text(int status, String contentType, String text) implements Answer {
        public static final String PLAIN = "text/plain; charset=utf-8";

        public static Text plain(String text) {
            return new Text(200, PLAIN, text);
        }
    }

    /** Sent as JSON, with or without {@code ?json}. */
    record Json(Map<String, ? extends @Nullable Object> fields) implements Answer {
        public static final String CONTENT_TYPE = "application/json";
    }
}
