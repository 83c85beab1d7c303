package io.nyala.catalogd.write;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.filesystem.WritableStore;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Adds files to a table and takes others out, all or none. The whole list is known before the first file moves, and
 * old files are only set aside until all else has succeeded.
 */
final class FileSwap {
    private static final Logger log = LoggerFactory.getLogger(FileSwap.class);

    private record Move(Path from, Path to) {}

    private final WritableStore store;
    private final Path aside;
    private final List<Move> additions = new ArrayList<>();
    private final Set<Path> removals = new LinkedHashSet<>();

    /** Each is noted before its step is tried, since a step that fails may still have taken effect. */
    private final Deque<Runnable> undo = new ArrayDeque<>();

    /** {@code aside} is a hidden directory that does not exist yet. */
    FileSwap(WritableStore store, Path aside) {
        this.store = store;
        this.aside = aside;
    }

    void add(Path staged, Path directory) {
        additions.add(new Move(staged, new Path(directory, staged.getName())));
    }

    void remove(Path old) {
        removals.add(old);
    }

    /** Moves the files, and moves them back unless {@code lastStep} succeeds too. */
    void run(Runnable lastStep) {
        try {
            additions.forEach(this::moveIn);
            setAside();
            lastStep.run();
        } catch (RuntimeException | Error e) {
            rollBack(e);
            throw e;
        }
        try {
            store.delete(aside);
        } catch (NyalaException e) {
            log.warn("The files that a write replaced are left in {}", aside, e);
        }
    }

    private void moveIn(Move move) {
        makeDirectory(move.to().getParent());
        undo.push(() -> store.delete(move.to()));
        store.move(move.from(), move.to());
    }

    private void setAside() {
        if (!removals.isEmpty()) {
            makeDirectory(aside);
        }
        int number = 0;
        for (Path old : removals) {
            Path kept = new Path(aside + "/" + number++ + "_" + old.getName());
            undo.push(() -> {
                if (store.exists(kept)) {
                    store.move(kept, old);
                }
            });
            store.move(old, kept);
        }
    }

    private void makeDirectory(Path directory) {
        if (!store.exists(directory)) {
            makeDirectory(directory.getParent());
            undo.push(() -> store.deleteIfEmpty(directory));
            store.makeDirectories(directory);
        }
    }

    private void rollBack(Throwable cause) {
        List<NyalaException> failures = new ArrayList<>();
        for (Runnable step : undo) {
            try {
                step.run();
            } catch (NyalaException e) {
                failures.add(e);
            }
        }
        if (!failures.isEmpty()) {
            throw new NyalaException(
                    ErrorCode.IO_ERROR,
                    "the write failed (%s) and could not be undone (%s). Any old file that the table lacks is in %s"
                            .formatted(
                                    NyalaException.from(cause).detail(),
                                    failures.getFirst().detail(),
                                    aside),
                    cause);
        }
    }
}
