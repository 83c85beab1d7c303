package io.nyala.sql;

import static io.nyala.sql.Tokens.identifier;
import static io.nyala.sql.Tokens.syntaxError;

import io.nyala.metadata.access.Principal;
import io.nyala.metadata.access.Privilege;
import io.nyala.metadata.access.Resource;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.sql.grammar.ImpalaParser.AccessStatementContext;
import io.nyala.sql.grammar.ImpalaParser.ChangeRoleContext;
import io.nyala.sql.grammar.ImpalaParser.GrantPrivilegeContext;
import io.nyala.sql.grammar.ImpalaParser.GrantRoleContext;
import io.nyala.sql.grammar.ImpalaParser.PrincipalContext;
import io.nyala.sql.grammar.ImpalaParser.PrivilegeContext;
import io.nyala.sql.grammar.ImpalaParser.QualifiedNameContext;
import io.nyala.sql.grammar.ImpalaParser.RefreshAuthorizationContext;
import io.nyala.sql.grammar.ImpalaParser.RevokePrivilegeContext;
import io.nyala.sql.grammar.ImpalaParser.RevokeRoleContext;
import io.nyala.sql.grammar.ImpalaParser.SecurableContext;
import io.nyala.sql.grammar.ImpalaParser.ShowGrantContext;
import io.nyala.sql.grammar.ImpalaParser.ShowGroupsContext;
import io.nyala.sql.grammar.ImpalaParser.ShowRoleGrantContext;
import io.nyala.sql.grammar.ImpalaParser.ShowRolesContext;
import io.nyala.sql.tree.AccessStatement;
import io.nyala.sql.tree.AccessStatement.Securable;
import io.nyala.sql.tree.Identifier;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds each {@link AccessStatement}. */
final class AccessBuilder {
    private AccessBuilder() {}

    static AccessStatement statement(AccessStatementContext context) {
        return switch (context) {
            case ChangeRoleContext change
            when change.CREATE() != null -> new AccessStatement.CreateRole(identifier(change.identifier()));
            case ChangeRoleContext change -> new AccessStatement.DropRole(identifier(change.identifier()));
            case GrantRoleContext grant ->
                new AccessStatement.ChangeMember(
                        /* revoke= */ false, identifier(grant.identifier()), member(grant.principal()));
            case RevokeRoleContext revoke ->
                new AccessStatement.ChangeMember(
                        /* revoke= */ true, identifier(revoke.identifier()), member(revoke.principal()));
            case GrantPrivilegeContext grant ->
                change(/* revoke= */ false, grant.privilege(), grant.securable(), grant.principal(), grant.word);
            case RevokePrivilegeContext revoke ->
                change(/* revoke= */ true, revoke.privilege(), revoke.securable(), revoke.principal(), revoke.word);
            case ShowRolesContext show -> new AccessStatement.ShowRoles(show.CURRENT() != null);
            case ShowGroupsContext _ -> new AccessStatement.ShowCurrentGroups();
            case ShowRoleGrantContext show -> new AccessStatement.ShowRoleGrant(member(show.principal()));
            case ShowGrantContext show ->
                new AccessStatement.ShowGrant(
                        principal(show.principal()),
                        Optional.ofNullable(show.securable()).map(AccessBuilder::securable));
            case RefreshAuthorizationContext _ -> new AccessStatement.Refresh();
            default -> throw Tokens.unhandled(context);
        };
    }

    private static AccessStatement change(
            boolean revoke,
            PrivilegeContext what,
            SecurableContext where,
            PrincipalContext who,
            @Nullable Token option) {
        if (option != null && !option.getText().equalsIgnoreCase("OPTION")) {
            throw syntaxError(option, "expected OPTION after GRANT");
        }
        Privilege privilege = Tokens.keyword(Privilege.class, what.name);
        Securable on = securable(where);
        if (what.identifierList() != null) {
            if (where.TABLE() == null) {
                throw syntaxError(what.identifierList().start, "a list of columns needs ON TABLE");
            }
            on = new AccessStatement.OnTable(
                    Tokens.tableName(where.qualifiedName()), Tokens.identifiers(what.identifierList()));
        }
        Resource.Kind kind = switch (on) {
            case AccessStatement.OnServer _ -> Resource.Kind.SERVER;
            case AccessStatement.OnDatabase _ -> Resource.Kind.DATABASE;
            case AccessStatement.OnTable table ->
                table.columns().isEmpty() ? Resource.Kind.TABLE : Resource.Kind.COLUMN;
            case AccessStatement.OnUri _ -> Resource.Kind.URI;
        };
        if (!privilege.appliesTo(kind)) {
            List<Privilege> possible = Stream.of(Privilege.values())
                    .filter(other -> other.appliesTo(kind))
                    .toList();
            throw syntaxError(
                    what.name, "%s is no privilege of a %s, which has %s".formatted(privilege, kind, possible));
        }
        return new AccessStatement.ChangePrivilege(revoke, privilege, on, principal(who), option != null);
    }

    private static Securable securable(SecurableContext context) {
        String kind = context.kind.getText().toUpperCase(Locale.ROOT);
        QualifiedNameContext name = context.qualifiedName();
        return switch (kind) {
            case "SERVER" -> {
                if (context.STRING() != null) {
                    throw syntaxError(context.stop, "the name of a server has no quotes");
                }
                yield new AccessStatement.OnServer(Optional.ofNullable(name).map(AccessBuilder::simple));
            }
            case "DATABASE" -> new AccessStatement.OnDatabase(simple(name));
            case "TABLE" -> new AccessStatement.OnTable(Tokens.tableName(name), List.of());
            case "COLUMN" -> column(name);
            case "URI" -> {
                if (context.STRING() == null) {
                    throw syntaxError(context.stop, "expected a URI in quotes");
                }
                yield new AccessStatement.OnUri(Tokens.string(context.stop), Tokens.position(context.stop));
            }
            case "USER_DEFINED_FN", "STORAGEHANDLER_URI" ->
                throw new NyalaException(
                        ErrorCode.NOT_SUPPORTED,
                        Tokens.position(context.kind),
                        "a privilege ON " + kind + " is not supported");
            default -> throw syntaxError(context.kind, "expected SERVER, DATABASE, TABLE, COLUMN or URI");
        };
    }

    private static Identifier simple(QualifiedNameContext name) {
        if (name.identifier().size() > 1) {
            throw syntaxError(name.start, "expected a name without a dot");
        }
        return identifier(name.identifier(0));
    }

    private static Securable column(QualifiedNameContext name) {
        return new AccessStatement.OnTable(
                Tokens.tableOfColumn(name), List.of(identifier(name.identifier().getLast())));
    }

    private static Principal member(PrincipalContext context) {
        if (context.USER() == null && context.GROUP() == null) {
            throw syntaxError(context.start, "expected GROUP or USER: only those can have a role");
        }
        return principal(context);
    }

    private static Principal principal(PrincipalContext context) {
        return new Principal(
                context.kind == null ? Principal.Kind.ROLE : Tokens.keyword(Principal.Kind.class, context.kind),
                Tokens.nameAsTyped(context.stop));
    }
}
