package io.nyala.daemon.web;

import io.nyala.daemon.web.view.Answer;

/** Answers the requests for one path, on a virtual thread for each. It may throw a {@link Refusal}. */
@FunctionalInterface
public interface Page {
    Answer answer(Visit visit);
}
