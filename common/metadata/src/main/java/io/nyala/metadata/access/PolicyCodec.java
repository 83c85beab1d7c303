package io.nyala.metadata.access;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.proto.AccessProto.StoredPolicy;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Set;

/** A policy as it is sent and stored. */
public final class PolicyCodec {
    private PolicyCodec() {}

    public static StoredPolicy encode(Policy policy) {
        StoredPolicy.Builder stored = StoredPolicy.newBuilder().addAllRoles(policy.roles());
        for (Policy.Member member : policy.members()) {
            stored.addMembersBuilder().setRole(member.role()).setMember(encode(member.principal()));
        }
        for (Grant grant : policy.grants()) {
            stored.addGrantsBuilder()
                    .setGrantee(encode(grant.grantee()))
                    .setPrivilege(grant.privilege().name())
                    .setResourceKind(grant.resource().kind().name())
                    .addAllResourcePath(grant.resource().path())
                    .setGrantOption(grant.grantOption())
                    .setCreateTime(grant.created().toEpochMilli());
        }
        return stored.build();
    }

    private static StoredPolicy.Principal encode(Principal principal) {
        return StoredPolicy.Principal.newBuilder()
                .setKind(principal.kind().name())
                .setName(principal.name())
                .build();
    }

    /** Fails on what a later version may have added, rather than decide by a part of the policy. */
    public static Policy decode(StoredPolicy stored) {
        Set<Policy.Member> members = new LinkedHashSet<>();
        Set<Grant> grants = new LinkedHashSet<>();
        try {
            stored.getMembersList()
                    .forEach(member -> members.add(new Policy.Member(member.getRole(), decode(member.getMember()))));
            stored.getGrantsList()
                    .forEach(grant -> grants.add(new Grant(
                            decode(grant.getGrantee()),
                            Privilege.valueOf(grant.getPrivilege()),
                            new Resource(Resource.Kind.valueOf(grant.getResourceKind()), grant.getResourcePathList()),
                            grant.getGrantOption(),
                            Instant.ofEpochMilli(grant.getCreateTime()))));
        } catch (IllegalArgumentException e) {
            throw new NyalaException(
                    ErrorCode.INVALID_METADATA,
                    "this version cannot read the policy of authorisation: " + e.getMessage(),
                    e);
        }
        return new Policy(new LinkedHashSet<>(stored.getRolesList()), members, grants);
    }

    private static Principal decode(StoredPolicy.Principal principal) {
        return new Principal(Principal.Kind.valueOf(principal.getKind()), principal.getName());
    }
}
