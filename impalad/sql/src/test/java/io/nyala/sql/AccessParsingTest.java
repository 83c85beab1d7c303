package io.nyala.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.metadata.access.Privilege;
import io.nyala.sql.tree.AccessStatement;
import io.nyala.sql.tree.Query;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessParsingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            grant all on server to Etl                             | ALL    | OnServer   | role etl    | false
            grant all on server server1 to role r with grant option | ALL    | OnServer   | role r      | true
            revoke grant option for drop on database d from user Ann | DROP   | OnDatabase | user Ann    | true
            grant select (a, b) on table d.t to group `IT-Ops`      | SELECT | OnTable    | group IT-Ops | false
            revoke select on column t.a from role                  | SELECT | OnTable    | role role   | false
            grant all on uri '/a' to user user                     | ALL    | OnUri      | user user   | false
            """)
    void readsAGrant(String sql, Privilege privilege, String on, String grantee, boolean option) {
        AccessStatement.ChangePrivilege change = (AccessStatement.ChangePrivilege) SqlParser.parse(sql);

        assertThat(List.of(
                        change.revoke(),
                        change.privilege(),
                        change.on().getClass().getSimpleName(),
                        change.grantee().toString(),
                        change.grantOption()))
                .isEqualTo(List.of(sql.startsWith("revoke"), privilege, on, grantee, option));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '#', textBlock = """
            grant insert (a) on table t to r            | INSERT is no privilege of a COLUMN
            grant create on table t to r                | CREATE is no privilege of a TABLE
            grant select on uri '/a' to r               | SELECT is no privilege of a URI
            grant select (a) on database d to r         | a list of columns needs ON TABLE
            grant all on uri a to r                     | expected a URI in quotes
            grant all on cluster to r                   | expected SERVER, DATABASE
            grant role r to role q                      | expected GROUP or USER
            grant all on server to r with grant choice  | expected OPTION
            grant select on user_defined_fn d.f to r    | USER_DEFINED_FN is not supported
            """)
    void refusesWhatMeansNothing(String sql, String message) {
        assertThatThrownBy(() -> SqlParser.parse(sql)).hasMessageContaining(message);
    }

    @Test
    void itsWordsRemainNames() {
        assertThat(SqlParser.parse("select grant, revoke roles, server.uri, option from groups analyze"))
                .isInstanceOf(Query.class);
    }
}
