package io.nyala.integration.iceberg;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.Record;

/**
 * In each step Nyala changes the rows with positive ids while the library upserts and deletes those with negative ones,
 * in the same partitions. Afterwards both must show the rows of a map.
 */
final class Race {
    private static final int IDS = 12;

    private final Lake lake;
    private final String name;
    private final Random random;
    private final Map<Integer, Long> model = new TreeMap<>();

    Race(Lake lake, String name, long seed) {
        this.lake = lake;
        this.name = name;
        random = new Random(seed);
    }

    void run(int steps) throws Exception {
        lake.execute(
                "create table %s (id int, n bigint) partitioned by spec (bucket(2, id)) stored as iceberg tblproperties ('commit.retry.num-retries'='10')"
                        .formatted(name));
        Table table = lake.load(name);
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int step = 0; step < steps; step++) {
                String sql = nextStatement(step);
                Future<?> statement = threads.submit(() -> lake.rows(sql));
                Thread.sleep(random.nextInt(100));
                changeByLibrary(table, step);
                statement.get();
                lake.assertRows(
                        name,
                        model.entrySet().stream()
                                .map(row -> row.getKey() + ", " + row.getValue())
                                .toArray(String[]::new));
            }
        }
    }

    private String nextStatement(int step) {
        int low = 1 + random.nextInt(IDS);
        int high = low + random.nextInt(4);
        List<Integer> ids = IntStream.rangeClosed(low, high).boxed().toList();
        return switch (random.nextInt(4)) {
            case 0 -> {
                ids.forEach(model::remove);
                yield "delete from %s where id between %d and %d".formatted(name, low, high);
            }
            case 1 -> {
                model.replaceAll((id, n) -> id >= low ? n + 100 : n);
                yield "update %s set n = n + 100 where id >= %d".formatted(name, low);
            }
            case 2 -> {
                model.put(IDS * 2 + step, 0L);
                yield "insert into %s values (%d, 0)".formatted(name, IDS * 2 + step);
            }
            default -> {
                ids.forEach(id -> model.merge(id, 1L, Long::sum));
                yield "merge into %s t using (%s) s on t.id = s.id when matched then update set n = n + 1 when not matched then insert values (s.id, 1)"
                        .formatted(
                                name,
                                ids.stream()
                                        .map(id -> "select " + id + " id")
                                        .collect(Collectors.joining(" union all ")));
            }
        };
    }

    private void changeByLibrary(Table table, long step) throws IOException {
        int id = -1 - random.nextInt(IDS / 3);
        Record row = Library.row(table, id, step);
        Schema key = table.schema().select("id");
        RowDelta delta = table.newRowDelta()
                .addDeletes(Library.equalityDeletes(
                        table, Library.partitionOf(table, row), key, List.of(Library.record(key.asStruct(), id))));
        model.remove(id);
        if (random.nextInt(3) > 0) {
            delta.addRows(Library.dataFile(table, List.of(row)));
            model.put(id, step);
        }
        delta.commit();
    }
}
