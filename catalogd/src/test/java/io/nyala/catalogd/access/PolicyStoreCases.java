package io.nyala.catalogd.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.catalogd.access.PolicyStore.Revision;
import io.nyala.catalogd.metastore.Metastore;
import io.nyala.metadata.access.Grant;
import io.nyala.metadata.access.Policy;
import io.nyala.metadata.access.Principal;
import io.nyala.metadata.access.Privilege;
import io.nyala.metadata.access.Resource;
import io.nyala.metadata.table.TableName;
import io.nyala.proto.CatalogProto.DdlRequest;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;

/** What the store of a policy must do on every kind of metastore. Each case needs a server's name of its own. */
public record PolicyStoreCases(Metastore metastore, String server) {
    private PolicyStore store() {
        return new PolicyStore(metastore, server);
    }

    public void aLargePolicyComesBackWhole() {
        Random random = new Random(1);
        Set<Grant> grants = new HashSet<>();
        while (grants.size() < 8000) {
            Resource table =
                    Resource.table(new TableName("d", new UUID(random.nextLong(), random.nextLong()).toString()));
            grants.add(new Grant(
                    Principal.group("é"), Privilege.SELECT, table, random.nextBoolean(), Instant.ofEpochMilli(1)));
        }
        Policy policy = new Policy(Set.of("r"), Set.of(new Policy.Member("r", Principal.user("Ann"))), grants);

        assertThat(store().read(Revision.NONE)).isEqualTo(Revision.NONE);
        assertThat(store().write(Revision.NONE, policy)).isPresent();
        assertThat(store().read(Revision.NONE).policy().equals(policy)).isTrue();
        assertThat(records()).hasSizeGreaterThan(2);

        drop(records().getLast());
        assertThatThrownBy(() -> store().read(Revision.NONE)).hasMessageContaining("a part of it is missing");
    }

    public void rivalsLoseNoChange() {
        List<String> roles = IntStream.range(0, 12).mapToObj(i -> "r" + i).toList();
        List<Policies> catalogds = List.of(new Policies(store()), new Policies(store()));

        assertThat(IntStream.range(0, roles.size())
                        .boxed()
                        .gather(Gatherers.mapConcurrent(
                                2, i -> catalogds.get(i % 2).change(policy -> policy.createRole(roles.get(i))))))
                .containsOnly(true);
        assertThat(new Policies(store()).current().policy().roles()).containsExactlyInAnyOrderElementsOf(roles);

        // The first revision has been cleaned away, so a writer that slept through all this finds its name free.
        assertThat(records()).hasSizeLessThan(roles.size());
        assertThat(store().write(Revision.NONE, Policy.EMPTY.createRole("late")))
                .isEmpty();
        assertThat(store().read(Revision.NONE).policy().roles()).hasSameSizeAs(roles);
    }

    public void anUnreadableRevisionAllowsNothing() {
        Policies policies = new Policies(store());
        assertThat(policies.change(policy -> policy.createRole("r"))).isTrue();
        metastore.alter(
                new TableName(Policy.DATABASE, records().getFirst()),
                DdlRequest.Alter.newBuilder()
                        .setView(true)
                        .putSetProperties("nyala.policy.format", "2")
                        .putSetProperties("nyala.policy.id", "later")
                        .build());

        policies.poll();

        assertThatThrownBy(policies::current).hasMessageContaining("its format is 2");
        assertThatThrownBy(() -> policies.change(_ -> Policy.EMPTY)).hasMessageContaining("its format is 2");
    }

    private List<String> records() {
        return metastore.tableNames(Policy.DATABASE).stream()
                .filter(name -> name.startsWith(server + "_"))
                .toList();
    }

    private void drop(String name) {
        metastore.dropTable(
                new TableName(Policy.DATABASE, name),
                DdlRequest.DropTable.newBuilder().setView(true).build());
    }
}
