package io.nyala.benchmark.engine;

import java.nio.file.Path;

/** What every engine is given: a directory under which to keep its files, worker threads and memory. */
public record Resources(Path directory, int threads, int memoryGibibytes) {}
