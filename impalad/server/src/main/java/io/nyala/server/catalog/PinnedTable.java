package io.nyala.server.catalog;

import static java.util.Objects.requireNonNull;

import io.nyala.metadata.cache.Listing;
import io.nyala.metadata.cache.TableAnswer;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.PartitionKey;
import io.nyala.metadata.table.TableOutline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One statement's view of a table: an outline, and the listings that belong to it. */
final class PinnedTable {
    private final Listings shared;
    private final StatementCatalog.Terms terms;
    private final long startedAt;
    private final Map<List<Optional<String>>, Listing> listings = new HashMap<>();
    private TableOutline outline;
    private @Nullable NyalaException outage;

    /** @param startedAt the moment at which listings must be fresh, by {@link System#nanoTime} */
    PinnedTable(TableOutline outline, Listings shared, StatementCatalog.Terms terms, long startedAt) {
        this.outline = outline;
        this.shared = shared;
        this.terms = terms;
        this.startedAt = startedAt;
    }

    TableOutline outline() {
        return outline;
    }

    /** Those of the outline's partitions that have these values. */
    List<PartitionKey> keysOf(Stream<List<Optional<String>>> values) {
        return values.flatMap(one -> outline.keys().find(one).stream()).toList();
    }

    /** Empty if one of them has changed since the outline. This then has a later outline, by which to choose again. */
    Optional<List<Listing>> load(List<PartitionKey> keys) {
        List<PartitionKey> lacking = new ArrayList<>();
        List<PartitionKey> ageing = new ArrayList<>();
        for (PartitionKey key : keys) {
            if (!isHeld(key)) {
                Optional<Listing> cached =
                        shared.cached(outline, key).filter(one -> one.isFresh(startedAt, terms.maxAge()));
                cached.ifPresentOrElse(this::hold, () -> lacking.add(key));
                cached.filter(one -> one.isAgeing(startedAt, terms.maxAge())).ifPresent(_ -> ageing.add(key));
            }
        }
        for (List<PartitionKey> some : Listings.inCalls(outline, lacking)) {
            if (!fetch(some)) {
                return Optional.empty();
            }
        }
        shared.renew(outline, ageing, terms.maxAge());
        return Optional.of(keys.stream()
                .map(key -> requireNonNull(listings.get(key.values())))
                .toList());
    }

    private boolean fetch(List<PartitionKey> keys) {
        if (outage != null) {
            return holdCached(keys, outage);
        }
        TableAnswer answer;
        try {
            answer = shared.fetch(outline, keys, terms.maxAge(), /* ahead= */ false);
        } catch (NyalaException e) {
            if (!e.code().isCatalogOutage()) {
                throw e;
            }
            outage = e;
            return holdCached(keys, e);
        }
        answer.doubt().ifPresent(doubt -> terms.doubt(outline.table().name(), doubt));
        answer.listings().forEach(this::hold);
        if (keys.stream().allMatch(this::isHeld)) {
            return true;
        }
        outline = answer.outline();
        return false;
    }

    private boolean holdCached(List<PartitionKey> keys, NyalaException reason) {
        keys.forEach(key -> hold(shared.cached(outline, key).orElseThrow(() -> reason)));
        terms.doubt(outline.table().name(), reason.detail());
        return true;
    }

    private void hold(Listing listing) {
        listings.put(listing.partition().values(), listing);
    }

    private boolean isHeld(PartitionKey key) {
        Listing listing = listings.get(key.values());
        return listing != null && listing.isOf(outline, key);
    }
}
