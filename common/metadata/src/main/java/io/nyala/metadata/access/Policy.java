package io.nyala.metadata.access;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.TableName;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** All roles and grants of a server. A change gives a new policy, which equals this one if there was nothing to do. */
public record Policy(Set<String> roles, Set<Member> members, Set<Grant> grants) {
    public static final Policy EMPTY = new Policy(Set.of(), Set.of(), Set.of());

    /** Where catalogd keeps it. No statement and no client of the metastore's API can reach this database. */
    public static final String DATABASE = "nyala_authorization";

    /** A user or a group that has a role. */
    public record Member(String role, Principal principal) {}

    /** What a policy has one grant of at most. */
    private record Key(Principal grantee, Privilege privilege, Resource resource) {
        static Key of(Grant grant) {
            return new Key(grant.grantee(), grant.privilege(), grant.resource());
        }
    }

    public Policy {
        // Not Set.copyOf, whose probing is quadratic for many names that differ only in a number.
        roles = Collections.unmodifiableSet(new LinkedHashSet<>(roles));
        members = Collections.unmodifiableSet(new LinkedHashSet<>(members));
        grants = Collections.unmodifiableSet(new LinkedHashSet<>(grants));
    }

    public Policy createRole(String role) {
        if (roles.contains(role)) {
            throw new NyalaException(ErrorCode.ALREADY_EXISTS, "the role `" + role + "` exists already");
        }
        return new Policy(plus(roles, Set.of(role)), members, grants);
    }

    /** With its members and its privileges. */
    public Policy dropRole(String role) {
        checkExists(Principal.role(role));
        return new Policy(
                minus(roles, role::equals),
                minus(members, member -> member.role().equals(role)),
                minus(grants, grant -> grant.grantee().equals(Principal.role(role))));
    }

    /** Adds the other's members and grants. */
    public Policy grant(Policy more) {
        checkRolesOf(more);
        return new Policy(
                roles, plus(members, more.members), merged(Stream.concat(grants.stream(), more.grants.stream())));
    }

    /** Takes away the other's members and grants. Of a grant that has the grant option, it takes only that. */
    public Policy revoke(Policy less) {
        checkRolesOf(less);
        Set<Grant> left = grants;
        for (Grant revoked : less.grants) {
            left = merged(left.stream().flatMap(held -> remainder(held, revoked)));
        }
        return new Policy(roles, minus(members, less.members::contains), left);
    }

    /** What is revoked on a table goes from its columns too. One privilege out of ALL leaves the others. */
    private static Stream<Grant> remainder(Grant held, Grant revoked) {
        Resource place = held.resource();
        boolean isThere = place.equals(revoked.resource())
                || (revoked.resource().kind() == Resource.Kind.TABLE
                        && revoked.resource().contains(place));
        if (!isThere || !held.grantee().equals(revoked.grantee()) || (revoked.grantOption() && !held.grantOption())) {
            return Stream.of(held);
        }
        Stream<Grant> withoutOption =
                revoked.grantOption() ? Stream.of(held.with(held.privilege(), /* option= */ false)) : Stream.empty();
        if (revoked.privilege().implies(held.privilege())) {
            return withoutOption;
        } else if (held.privilege() != Privilege.ALL) {
            return Stream.of(held);
        }
        return Stream.concat(
                withoutOption,
                Stream.of(Privilege.values())
                        .filter(other -> !other.implies(revoked.privilege()) && other.appliesTo(place.kind()))
                        .map(other -> held.with(other, held.grantOption())));
    }

    /** Whether there is a grant on the resource, or on something in it. */
    public boolean mentions(Resource resource) {
        return grants.stream().anyMatch(grant -> resource.contains(grant.resource()));
    }

    /** Without those grants. */
    public Policy forget(Resource resource) {
        return new Policy(roles, members, minus(grants, grant -> resource.contains(grant.resource())));
    }

    /** The grants on a table and its columns go with it to its new name. */
    public Policy rename(TableName from, TableName to) {
        Resource old = Resource.table(from);
        return new Policy(roles, members, merged(grants.stream().map(grant -> {
            Resource place = grant.resource();
            return !old.contains(place)
                    ? grant
                    : grant.on(
                            place.equals(old)
                                    ? Resource.table(to)
                                    : Resource.column(to, place.path().getLast()));
        })));
    }

    /** Only a role can be missing. Users and groups are not kept here. */
    public void checkExists(Principal principal) {
        if (principal.kind() == Principal.Kind.ROLE && !roles.contains(principal.name())) {
            throw new NyalaException(ErrorCode.UNKNOWN_ROLE, "no role `" + principal.name() + "`");
        }
    }

    private void checkRolesOf(Policy other) {
        other.members.forEach(member -> checkExists(Principal.role(member.role())));
        other.grants.forEach(grant -> checkExists(grant.grantee()));
    }

    private static Set<Grant> merged(Stream<Grant> all) {
        Map<Key, Grant> byKey = new LinkedHashMap<>();
        all.forEach(grant -> byKey.merge(
                Key.of(grant),
                grant,
                (first, second) -> first.with(first.privilege(), first.grantOption() || second.grantOption())));
        return new LinkedHashSet<>(byKey.values());
    }

    private static <T> Set<T> plus(Set<T> some, Set<T> more) {
        Set<T> all = new LinkedHashSet<>(some);
        all.addAll(more);
        return all;
    }

    private static <T> Set<T> minus(Set<T> some, Predicate<T> unwanted) {
        Set<T> left = new LinkedHashSet<>(some);
        left.removeIf(unwanted);
        return left;
    }
}
