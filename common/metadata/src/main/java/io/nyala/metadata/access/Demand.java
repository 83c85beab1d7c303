package io.nyala.metadata.access;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;

/**
 * One thing that an action needs.
 *
 * @param reason what in the action needs it, if that is not plain
 */
public record Demand(Need need, Resource resource, String reason) {
    Demand(Need need, Resource resource) {
        this(need, resource, "");
    }

    public Demand because(String cause) {
        return new Demand(need, resource, cause);
    }

    /** It is made of the user's own words, and so is the same whether or not the resource exists. */
    public NyalaException denial(String user) {
        return new NyalaException(
                ErrorCode.ACCESS_DENIED,
                "the user '%s' needs %s on %s%s"
                        .formatted(user, need.describe(), resource, reason.isEmpty() ? "" : " " + reason));
    }
}
