package io.nyala.functions.hash;

import java.util.stream.IntStream;

/** CRC-32C from a seed, which the JDK's class does not take, with the halves of the result swapped. */
public final class Crc {
    private static final int POLYNOMIAL = 0x82F63B78;
    private static final int[] TABLE = IntStream.range(0, 256).map(Crc::ofByte).toArray();

    private Crc() {}

    public static int hash(byte[] data, int start, int length, int seed) {
        int crc = seed;
        for (int i = start; i < start + length; i++) {
            crc = TABLE[(crc ^ data[i]) & 0xFF] ^ (crc >>> Byte.SIZE);
        }
        return Integer.rotateLeft(crc, Short.SIZE);
    }

    private static int ofByte(int value) {
        int crc = value;
        for (int bit = 0; bit < Byte.SIZE; bit++) {
            crc = (crc >>> 1) ^ (POLYNOMIAL & -(crc & 1));
        }
        return crc;
    }
}
