package io.nyala.metadata.access;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.metadata.table.TableName;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyTest {
    private static final TableName NAME = new TableName("d", "t");
    private static final Resource TABLE = Resource.table(NAME);
    private static final Resource COLUMN = Resource.column(NAME, "c");

    private static Policy of(Privilege privilege, Resource resource, boolean option) {
        return new Policy(
                Set.of(),
                Set.of(),
                Set.of(new Grant(Principal.user("ann"), privilege, resource, option, Instant.EPOCH)));
    }

    private static Rights rights(Policy policy) {
        return new Rights(
                "ann",
                new Rights.Basis(_ -> false, () -> new PolicyIndex(policy), _ -> Set.of(), _ -> Optional.empty()));
    }

    @Test
    void revokingOnePrivilegeOutOfAllLeavesTheOthers() {
        Rights left = rights(of(Privilege.ALL, TABLE, true).revoke(of(Privilege.SELECT, TABLE, false)));

        assertThat(Stream.of(Need.ALL, Need.SELECT, Need.INSERT, Need.DROP).filter(need -> left.holds(need, TABLE)))
                .containsExactly(Need.INSERT, Need.DROP);
        assertThat(left.mayGrant(Privilege.INSERT, TABLE)).isTrue();
    }

    @Test
    void revokingTheGrantOptionLeavesThePrivilege() {
        Rights left = rights(of(Privilege.ALL, TABLE, true).revoke(of(Privilege.SELECT, TABLE, true)));

        assertThat(left.holds(Need.ALL, TABLE)).isTrue();
        assertThat(left.mayGrant(Privilege.SELECT, COLUMN)).isFalse();
        assertThat(left.mayGrant(Privilege.INSERT, TABLE)).isTrue();
    }

    @Test
    void aSecondGrantNeverTakesTheOption() {
        Policy policy = of(Privilege.SELECT, TABLE, true);

        assertThat(policy.grant(of(Privilege.SELECT, TABLE, false))).isEqualTo(policy);
    }

    @Test
    void aColumnMakesItsTableKnownButNotReadable() {
        Rights rights = rights(of(Privilege.SELECT, COLUMN, false));

        assertThat(rights.holds(Need.ANY, Resource.database("D"))).isTrue();
        assertThat(rights.holds(Need.ANY, Resource.table(new TableName("d", "t2"))))
                .isFalse();
        assertThat(rights.holds(Need.VIEW_METADATA, TABLE)).isFalse();
        assertThat(rights.readsOnlyColumns(TABLE)).isTrue();
    }

    @Test
    void hivesPublicRoleOwnsNothing() {
        assertThat(Principal.ofOwner("ROLE", "public")).isEmpty();
        assertThat(Principal.ofOwner("", "public")).contains(Principal.user("public"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /a/b/                  | hdfs://nn/a/b
            HDFS://NN:8020//a/./b  | hdfs://nn/a/b
            hdfs:///a/c/../B       | hdfs://nn/a/B
            hdfs://nn:9000/        | hdfs://nn:9000
            s3://bucket/k=a%2Fb    | s3a://bucket/k=a%2Fb
            abfss://c@account/a    | abfs://c@account/a
            file:/a                | file:///a
            a/b                    |
            /../a                  |
            /a/%2E%2e/b            |
            /a/..%2fb              |
            s3a://key:secret@b/a   |
            """)
    void aPlaceHasOneSpelling(String given, String normal) {
        Configuration configuration = new Configuration(false);
        configuration.set("fs.defaultFS", "hdfs://nn:8020");

        assertThat(new Uris(configuration).normalise(given).map(Resource::name)).isEqualTo(Optional.ofNullable(normal));
    }
}
