package io.nyala.server.statement;

import io.nyala.columns.Value;
import io.nyala.metadata.access.Grant;
import io.nyala.metadata.access.Need;
import io.nyala.metadata.access.Policy;
import io.nyala.metadata.access.PolicyIndex;
import io.nyala.metadata.access.Principal;
import io.nyala.metadata.access.Resource;
import io.nyala.metadata.access.Rights;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.sql.tree.AccessStatement;
import java.net.URI;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The statements that list roles, groups and grants, with Impala's columns. Everyone may see their own. */
record ShowAccess(AccessStatements statements) {
    private static final String EVERY = "*";

    private static final List<Field> GRANT_COLUMNS = Stream.of(
                    "principal_type",
                    "principal_name",
                    "database",
                    "table",
                    "column",
                    "uri",
                    "storage_type",
                    "storage_uri",
                    "udf",
                    "privilege",
                    "grant_option",
                    "create_time")
            .map(name -> new Field(name, name.equals("grant_option") ? SqlType.BOOLEAN : SqlType.STRING))
            .toList();

    Result roles(boolean current) {
        Rights rights = statements.rights();
        if (current) {
            return roleNames(rights.grantees().stream()
                    .filter(principal -> principal.kind() == Principal.Kind.ROLE)
                    .map(Principal::name));
        }
        statements.context().permit().require(Need.ALL, Resource.SERVER);
        return roleNames(rights.policy().policy().roles().stream());
    }

    Result groups() {
        return ResultBuilder.lines(
                "name", statements.rights().groups().stream().sorted().toList());
    }

    Result rolesOf(Principal member) {
        return roleNames(about(member).rolesOf(member).stream().map(Principal::name));
    }

    /** With ON, it lists the grants that apply there, and for a table those on its columns. */
    Result grants(AccessStatement.ShowGrant show) {
        Policy policy = about(show.grantee()).policy();
        policy.checkExists(show.grantee());
        Optional<Resource> on =
                show.on().map(securable -> statements.resources(securable).getFirst());
        ResultBuilder result = new ResultBuilder(GRANT_COLUMNS);
        policy.grants().stream()
                .filter(grant -> grant.grantee().equals(show.grantee()))
                .filter(grant -> on.isEmpty()
                        || grant.resource().contains(on.get())
                        || (on.get().kind() == Resource.Kind.TABLE && on.get().contains(grant.resource())))
                .sorted(Comparator.comparing((Grant grant) -> grant.resource().name())
                        .thenComparing(Grant::privilege))
                .forEach(grant -> add(grant, result));
        return result.build();
    }

    private static void add(Grant grant, ResultBuilder result) {
        Resource resource = grant.resource();
        result.add(
                grant.grantee().kind().name(),
                grant.grantee().name(),
                nameAt(resource, 0),
                nameAt(resource, 1),
                nameAt(resource, 2),
                switch (resource.kind()) {
                    case SERVER -> EVERY;
                    case URI -> resource.name();
                    case DATABASE, TABLE, COLUMN -> "";
                },
                "",
                "",
                "",
                grant.privilege().name().toLowerCase(Locale.ROOT),
                grant.grantOption() ? Value.TRUE : Value.FALSE,
                grant.created().truncatedTo(ChronoUnit.SECONDS).toString());
    }

    private static String nameAt(Resource resource, int level) {
        if (resource.kind() == Resource.Kind.URI) {
            return "";
        }
        return level < resource.path().size() ? resource.path().get(level) : EVERY;
    }

    private PolicyIndex about(Principal principal) {
        Rights rights = statements.rights();
        if (!rights.includes(principal)) {
            statements.context().permit().require(Need.ALL.on(Resource.SERVER).because("to see what others hold"));
        }
        return rights.policy();
    }

    private static Result roleNames(Stream<String> names) {
        return ResultBuilder.lines("role_name", names.sorted().toList());
    }
}
