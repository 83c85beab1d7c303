package io.nyala.server.session;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.planner.PlannerOptions;
import io.nyala.proto.PlanProto.ExecutionOptions;
import java.util.HashMap;
import java.util.Map;

/** A value for every query option. Immutable. */
public final class QueryOptions {
    public static final QueryOptions DEFAULTS = new QueryOptions(Map.of(), Map.of());

    private static final int DEFAULT_RUNTIME_FILTER_WAIT_MS = 1000;

    private final Map<String, Object> values;

    /** Of the daemon and the pool, for what the session has not set. */
    private final Map<String, Object> defaults;

    private QueryOptions(Map<String, Object> values, Map<String, Object> defaults) {
        this.defaults = defaults;
        this.values = values;
    }

    /** Reads {@code name=value,name=value}. */
    public static QueryOptions parse(String settings) {
        QueryOptions options = DEFAULTS;
        for (String setting : settings.split(",", -1)) {
            int equals = setting.indexOf('=');
            if (equals >= 0) {
                options = options.with(setting.substring(0, equals).strip(), setting.substring(equals + 1));
            } else if (!setting.isBlank()) {
                throw new NyalaException(ErrorCode.INVALID_OPTION, "expected name=value, but found '" + setting + "'");
            }
        }
        return options;
    }

    @SuppressWarnings("unchecked") // A value is only ever stored by its own option's parser.
    public <T> T get(Option<T> option) {
        return (T) values.getOrDefault(option.name(), defaults.getOrDefault(option.name(), option.defaultValue()));
    }

    /** These options, with the values of others in place of the defaults so far. */
    public QueryOptions withDefaults(QueryOptions others) {
        Map<String, Object> merged = new HashMap<>(defaults);
        merged.putAll(others.values);
        return new QueryOptions(values, merged);
    }

    /** Fails with INVALID_OPTION for an unknown name or a bad value. */
    public QueryOptions with(String name, String text) {
        Option<?> option = named(name);
        try {
            return withValue(option, option.parser().apply(text.strip()));
        } catch (IllegalArgumentException e) {
            String detail = "%s cannot be '%s': %s".formatted(option.name(), text, e.getMessage());
            throw new NyalaException(ErrorCode.INVALID_OPTION, detail, e);
        }
    }

    /** These options, with one of them as {@code source} has it. */
    QueryOptions withValueOf(String name, QueryOptions source) {
        Option<?> option = named(name);
        Map<String, Object> changed = new HashMap<>(values);
        changed.compute(option.name(), (_, _) -> source.values.get(option.name()));
        return new QueryOptions(changed, defaults);
    }

    public PlannerOptions forPlanner(int executors, boolean coordinatorIsOnlyExecutor) {
        return new PlannerOptions(
                executors,
                coordinatorIsOnlyExecutor || get(Options.NUM_NODES) == 1,
                get(Options.EXEC_SINGLE_NODE_ROWS_THRESHOLD),
                get(Options.RUNTIME_FILTER_MODE),
                !get(Options.DISABLE_OPTIMIZER));
    }

    public ExecutionOptions forExecutors() {
        int filterWait = get(Options.RUNTIME_FILTER_WAIT_TIME_MS);
        ExecutionOptions.Builder options = ExecutionOptions.newBuilder();
        if (get(Options.SCRATCH_LIMIT) >= 0) {
            options.setScratchLimit(get(Options.SCRATCH_LIMIT));
        }
        return options.setForceSpilling(get(Options.FORCE_SPILLING))
                .setMemoryLimit(get(Options.MEM_LIMIT))
                .setParallelism(get(Options.MT_DOP))
                .setBatchSize(get(Options.BATCH_SIZE))
                .setRuntimeFilterWaitMs(filterWait == 0 ? DEFAULT_RUNTIME_FILTER_WAIT_MS : filterWait)
                .setParquetSchemaResolution(get(Options.PARQUET_FALLBACK_SCHEMA_RESOLUTION))
                .setConvertLegacyHiveTimestamps(get(Options.CONVERT_LEGACY_HIVE_PARQUET_UTC_TIMESTAMPS))
                .setPreferTwoLevelLists(get(Options.PARQUET_ARRAY_RESOLUTION) != ArrayResolution.THREE_LEVEL)
                .setOrcSchemaResolution(get(Options.ORC_SCHEMA_RESOLUTION))
                .setDisablePushdown(get(Options.DISABLE_PUSHDOWN))
                .setUseWriterTimeZone(get(Options.PARQUET_USE_WRITER_TIME_ZONE))
                .setAbortOnError(get(Options.ABORT_ON_ERROR))
                .setTargetFileSize(get(Options.TARGET_FILE_SIZE))
                .setParquetFileSize(get(Options.PARQUET_FILE_SIZE))
                .setTimeZone(get(Options.TIMEZONE).getId())
                .build();
    }

    private QueryOptions withValue(Option<?> option, Object value) {
        Map<String, Object> changed = new HashMap<>(values);
        changed.put(option.name(), value);
        return new QueryOptions(changed, defaults);
    }

    private static Option<?> named(String name) {
        return Options.find(name)
                .orElseThrow(() -> new NyalaException(
                        ErrorCode.INVALID_OPTION, "no query option `" + name + "`. SET lists all that there are."));
    }
}
