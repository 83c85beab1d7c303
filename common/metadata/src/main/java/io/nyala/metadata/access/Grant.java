package io.nyala.metadata.access;

import java.time.Instant;

/**
 * A privilege that someone holds.
 *
 * @param grantOption whether the holder may grant and revoke it too
 */
public record Grant(Principal grantee, Privilege privilege, Resource resource, boolean grantOption, Instant created) {
    Grant with(Privilege other, boolean option) {
        return new Grant(grantee, other, resource, option, created);
    }

    Grant on(Resource other) {
        return new Grant(grantee, privilege, other, grantOption, created);
    }
}
