package io.nyala.storage.parquet;

import io.nyala.columns.FlatVector;

/** Makes the vector of one part of a nested column from the levels of a leaf at or below it. */
sealed interface Assembler extends LevelReader.Listener permits GroupAssembler, LeafAssembler {
    void clear();

    FlatVector build();
}
