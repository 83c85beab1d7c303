package io.nyala.sql.tree;

import io.nyala.metadata.access.Principal;
import io.nyala.metadata.access.Privilege;
import io.nyala.metadata.error.Position;
import java.util.List;
import java.util.Optional;

/** A statement about roles and privileges. */
public sealed interface AccessStatement extends Statement {
    record CreateRole(Identifier role) implements AccessStatement {}

    record DropRole(Identifier role) implements AccessStatement {}

    /** GRANT ROLE, or REVOKE ROLE. */
    record ChangeMember(boolean revoke, Identifier role, Principal member) implements AccessStatement {}

    /**
     * GRANT, or REVOKE.
     *
     * @param grantOption whether it says WITH GRANT OPTION, or GRANT OPTION FOR
     */
    record ChangePrivilege(boolean revoke, Privilege privilege, Securable on, Principal grantee, boolean grantOption)
            implements AccessStatement {}

    record ShowRoles(boolean current) implements AccessStatement {}

    record ShowCurrentGroups() implements AccessStatement {}

    record ShowRoleGrant(Principal member) implements AccessStatement {}

    record ShowGrant(Principal grantee, Optional<Securable> on) implements AccessStatement {}

    record Refresh() implements AccessStatement {}

    /** What stands after ON. */
    sealed interface Securable {}

    record OnServer(Optional<Identifier> name) implements Securable {}

    record OnDatabase(Identifier name) implements Securable {}

    /** With columns it means those, and not the table. */
    record OnTable(TableName name, List<Identifier> columns) implements Securable {}

    record OnUri(String uri, Position position) implements Securable {}
}
