package io.nyala.metadata.access;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A policy, arranged so that a decision takes no longer for a large one. */
public final class PolicyIndex {
    private record Holding(Principal grantee, Resource resource) {}

    private final Policy policy;
    private final Map<Principal, List<Principal>> roles = new HashMap<>();
    private final Map<Holding, List<Grant>> grants = new HashMap<>();
    private final Map<Principal, List<Grant>> uris = new HashMap<>();
    private final Set<Holding> enclosing = new HashSet<>();
    private final Set<Holding> withColumns = new HashSet<>();
    private final boolean namesGroups;

    public PolicyIndex(Policy policy) {
        this.policy = policy;
        for (Policy.Member member : policy.members()) {
            roles.computeIfAbsent(member.principal(), _ -> new ArrayList<>()).add(Principal.role(member.role()));
        }
        for (Grant grant : policy.grants()) {
            if (grant.resource().kind() == Resource.Kind.URI) {
                uris.computeIfAbsent(grant.grantee(), _ -> new ArrayList<>()).add(grant);
            } else {
                grants.computeIfAbsent(new Holding(grant.grantee(), grant.resource()), _ -> new ArrayList<>())
                        .add(grant);
                grant.resource().lineage().forEach(outer -> enclosing.add(new Holding(grant.grantee(), outer)));
            }
            if (grant.resource().kind() == Resource.Kind.COLUMN) {
                withColumns.add(new Holding(
                        grant.grantee(), Resource.table(grant.resource().tableName())));
            }
        }
        namesGroups = Stream.concat(
                        roles.keySet().stream(), policy.grants().stream().map(Grant::grantee))
                .anyMatch(principal -> principal.kind() == Principal.Kind.GROUP);
    }

    public Policy policy() {
        return policy;
    }

    public List<Principal> rolesOf(Principal member) {
        return roles.getOrDefault(member, List.of());
    }

    boolean namesGroups() {
        return namesGroups;
    }

    /** The grants on the resource, and on what it lies in. */
    Stream<Grant> covering(Principal grantee, Resource resource) {
        return Stream.concat(
                resource.lineage()
                        .flatMap(outer -> grants.getOrDefault(new Holding(grantee, outer), List.of()).stream()),
                uris.getOrDefault(grantee, List.of()).stream()
                        .filter(grant -> grant.resource().contains(resource)));
    }

    boolean hasGrantWithin(Principal grantee, Resource resource) {
        return enclosing.contains(new Holding(grantee, resource));
    }

    boolean hasColumnGrant(Principal grantee, Resource table) {
        return withColumns.contains(new Holding(grantee, table));
    }
}
