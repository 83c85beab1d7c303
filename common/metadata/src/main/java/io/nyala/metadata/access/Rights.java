package io.nyala.metadata.access;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one user may do, for one statement or request. It decides by one policy throughout, and looks up the policy,
 * the user's groups and owners only when it must.
 */
public final class Rights {
    /**
     * What rights derive from.
     *
     * @param isAdministrator tests the name of a user. Those that pass may do everything, even without a policy
     * @param owners gives that of a database or a table, if it exists and has one
     */
    public record Basis(
            Predicate<String> isAdministrator,
            Supplier<PolicyIndex> policy,
            Function<String, Set<String>> groups,
            Function<Resource, Optional<Principal>> owners) {}

    private final String user;
    private final Basis basis;
    private final Map<Resource, Boolean> owned = new ConcurrentHashMap<>();
    private @Nullable PolicyIndex policy;
    private @Nullable Set<Principal> grantees;

    public Rights(String user, Basis basis) {
        this.user = user;
        this.basis = basis;
    }

    public String user() {
        return user;
    }

    public synchronized PolicyIndex policy() {
        if (policy == null) {
            policy = basis.policy().get();
        }
        return policy;
    }

    public Set<String> groups() {
        return basis.groups().apply(user);
    }

    /** The user, the user's groups if the policy names any, and the roles of those. */
    public synchronized Set<Principal> grantees() {
        if (grantees == null) {
            Set<Principal> all = new HashSet<>(Set.of(Principal.user(user)));
            if (policy().namesGroups()) {
                groups().forEach(group -> all.add(Principal.group(group)));
            }
            List.copyOf(all).forEach(member -> all.addAll(policy().rolesOf(member)));
            grantees = Set.copyOf(all);
        }
        return grantees;
    }

    /** Whether it is the user, or a group or a role that the user has. */
    public boolean includes(Principal principal) {
        return switch (principal.kind()) {
            case USER -> !user.isEmpty() && principal.name().equals(user);
            case GROUP -> groups().contains(principal.name());
            case ROLE -> grantees().contains(principal);
        };
    }

    public boolean holds(Need need, Resource resource) {
        return isGranted(need, resource) || owns(resource);
    }

    /** Leaves owners out, and so asks nobody. */
    public boolean isGranted(Need need, Resource resource) {
        return hasGrant(resource, need::isMetBy)
                || (need == Need.ANY
                        && grantees().stream().anyMatch(grantee -> policy().hasGrantWithin(grantee, resource)));
    }

    public boolean mayGrant(Privilege privilege, Resource resource) {
        return hasGrant(
                        resource,
                        grant -> grant.grantOption() && grant.privilege().implies(privilege))
                || owns(resource);
    }

    private boolean hasGrant(Resource resource, Predicate<Grant> suffices) {
        return basis.isAdministrator().test(user)
                || grantees().stream()
                        .anyMatch(
                                grantee -> policy().covering(grantee, resource).anyMatch(suffices));
    }

    /** An owner has every privilege on a database or a table and on what lies in it, with the grant option. */
    private boolean owns(Resource resource) {
        return resource.lineage()
                .filter(outer -> outer.kind() == Resource.Kind.DATABASE || outer.kind() == Resource.Kind.TABLE)
                .anyMatch(outer -> owned.computeIfAbsent(
                        outer,
                        _ -> basis.owners().apply(outer).filter(this::includes).isPresent()));
    }

    /** Whether the user may select some columns of a table, but not the table. */
    public boolean readsOnlyColumns(Resource table) {
        return !isGranted(Need.SELECT, table)
                && grantees().stream().anyMatch(grantee -> policy().hasColumnGrant(grantee, table))
                && !owns(table);
    }
}
