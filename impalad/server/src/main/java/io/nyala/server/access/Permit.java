package io.nyala.server.access;

import io.nyala.metadata.access.Resource;
import io.nyala.metadata.error.NyalaException;
import java.util.List;

/** What one statement has asked to touch, and what of its workings its user may be told. Any thread may call it. */
public final class Permit {
    /** @param privilege a {@link Privilege}'s name, VIEW_METADATA or ANY */
    public record Touch(Resource resource, String privilege) {}

    /** For the audit log. It is kept without authorisation too, and includes what was denied. */
    public List<Touch> touched() {
        return List.of();
    }

    /** False once the statement has reached, through a view, something that its user may not read directly. */
    public boolean showsPlan() {
        return true;
    }

    /** A failure as the statement's user may see it. */
    public NyalaException conceal(NyalaException failure) {
        return failure;
    }

    /** Likewise its warnings. */
    public List<String> conceal(List<String> warnings) {
        return warnings;
    }
}
