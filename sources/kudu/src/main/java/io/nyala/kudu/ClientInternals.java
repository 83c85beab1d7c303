package io.nyala.kudu;

import io.nyala.metadata.error.NyalaException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import org.apache.kudu.client.AsyncKuduClient;
import org.apache.kudu.client.KuduClient;
import org.apache.kudu.client.PartialRow;
import org.apache.kudu.client.RowResultIterator;
import org.apache.kudu.util.Slice;

/** The four things that Kudu's client has and does not make public. Another version of it may need other names. */
public final class ClientInternals {
    private static final VarHandle CELLS;
    private static final VarHandle STRINGS;
    private static final VarHandle PRESENCE;
    private static final VarHandle ASYNC_CLIENT;
    private static final VarHandle HAS_CONNECTED;
    private static final MethodHandle SET_RAW;
    private static final MethodHandle FORGET;

    static {
        try {
            Class<?> columnar = Class.forName("org.apache.kudu.client.ColumnarRowResultIterator");
            MethodHandles.Lookup inside = MethodHandles.privateLookupIn(columnar, MethodHandles.lookup());
            CELLS = inside.findVarHandle(columnar, "data", Slice[].class);
            STRINGS = inside.findVarHandle(columnar, "varlenData", Slice[].class);
            PRESENCE = inside.findVarHandle(columnar, "nonNullBitmaps", Slice[].class);
            ASYNC_CLIENT = inside.findVarHandle(KuduClient.class, "asyncClient", AsyncKuduClient.class);
            HAS_CONNECTED = MethodHandles.privateLookupIn(AsyncKuduClient.class, MethodHandles.lookup())
                    .findVarHandle(AsyncKuduClient.class, "hasConnectedToMaster", boolean.class);
            SET_RAW = inside.findVirtual(
                    PartialRow.class, "setRaw", MethodType.methodType(void.class, int.class, byte[].class));
            FORGET = inside.findVirtual(
                    AsyncKuduClient.class,
                    "emptyTabletsCacheForTable",
                    MethodType.methodType(void.class, String.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this is not the version of Kudu's client that Nyala was built for", e);
        }
    }

    /**
     * A column as a server sends it. Numbers are little-endian.
     *
     * @param cells the values or, for strings, an offset for each row and one more
     * @param strings meaningful only for a column of them
     * @param presence a bit for each row that is not NULL; meaningful only for a nullable column
     */
    public record RawColumn(Slice cells, Slice strings, Slice presence) {}

    private ClientInternals() {}

    /** Of an answer in the columnar layout that has rows. The public way makes an object of each string and decimal. */
    public static RawColumn column(RowResultIterator rows, int index) {
        return new RawColumn(
                ((Slice[]) CELLS.get(rows))[index],
                ((Slice[]) STRINGS.get(rows))[index],
                ((Slice[]) PRESENCE.get(rows))[index]);
    }

    /**
     * Copies a value of a fixed size, and keeps the array of any other. The public setters would pass a VARCHAR through
     * UTF-16 and a DATE through a calendar that lacks ten days of 1582.
     */
    public static void setRaw(PartialRow row, int column, byte[] value) {
        try {
            SET_RAW.invokeExact(row, column, value);
        } catch (Throwable e) {
            throw NyalaException.from(e);
        }
    }

    /** Whether a master has ever answered it. The public way to ask would try to connect. */
    static boolean hasConnected(KuduClient client) {
        return (boolean) HAS_CONNECTED.getVolatile((AsyncKuduClient) ASYNC_CLIENT.get(client));
    }

    /** The client trusts what it knows of a table's ranges for minutes, although others may add and drop them. */
    public static void forgetTablets(KuduClient client, String tableId) {
        try {
            FORGET.invokeExact((AsyncKuduClient) ASYNC_CLIENT.get(client), tableId);
        } catch (Throwable e) {
            throw NyalaException.from(e);
        }
    }
}
