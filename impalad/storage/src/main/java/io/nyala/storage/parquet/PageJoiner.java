package io.nyala.storage.parquet;

import io.nyala.columns.Batch;
import io.nyala.columns.DictionaryVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorBuilder;
import io.nyala.columns.memory.MemoryAccount;
import org.jspecify.annotations.Nullable;

/** Copies rows of a chunk's successive pages into one vector, which stays dictionary-coded if all of them are. */
final class PageJoiner {
    private final VectorBuilder builder;
    private final Scratch scratch;
    private @Nullable FlatVector dictionary;
    private int size;

    PageJoiner(Layout layout, MemoryAccount memory) {
        builder = VectorBuilder.of(layout, memory);
        scratch = new Scratch(Batch.DEFAULT_SIZE, memory);
    }

    void start(Vector part) {
        builder.clear();
        dictionary = null;
        size = 0;
        add(part);
    }

    void add(Vector part) {
        if (part instanceof DictionaryVector coded && (size == 0 || dictionary != null)) {
            // A chunk's dictionary changes only by gaining the entry for NULL, so the latest serves for all.
            dictionary = coded.dictionary();
            System.arraycopy(coded.ids(), 0, scratch.ids(), size, coded.size());
        } else {
            if (dictionary != null) {
                builder.append(new DictionaryVector(dictionary, scratch.ids(), size));
                dictionary = null;
            }
            builder.append(part);
        }
        size += part.size();
    }

    int size() {
        return size;
    }

    Vector finish() {
        return dictionary != null ? new DictionaryVector(dictionary, scratch.ids(), size) : builder.build();
    }
}
