package io.nyala.hbase.table;

import com.google.protobuf.ByteString;
import io.nyala.metadata.type.Field;

/** A column of the table, and where HBase has it. */
public sealed interface MappedColumn {
    Field field();

    record Key(Field field, Encoding encoding) implements MappedColumn {}

    /** When the newest of a row's mapped cells was written. */
    record Timestamp(Field field) implements MappedColumn {}

    sealed interface InFamily extends MappedColumn {
        ByteString family();

        /** What the qualifiers of its cells begin with. */
        ByteString prefix();
    }

    record OneCell(Field field, ByteString family, ByteString qualifier, Encoding encoding) implements InFamily {
        @Override
        public ByteString prefix() {
            return qualifier;
        }
    }

    /**
     * A MAP from qualifiers to values, of the family's cells whose qualifiers have the prefix, which may be empty.
     *
     * @param hidesPrefix whether the map's keys lack it
     */
    record CellMap(
            Field field, ByteString family, ByteString prefix, boolean hidesPrefix, Encoding keys, Encoding values)
            implements InFamily {
        public Field keyField() {
            return part(0);
        }

        public Field valueField() {
            return part(1);
        }

        private Field part(int index) {
            Field part = field.type().fields().get(index);
            return new Field(field.name() + "." + part.name(), part.type());
        }
    }
}
