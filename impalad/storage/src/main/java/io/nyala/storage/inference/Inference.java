package io.nyala.storage.inference;

import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.metadata.listing.FileFinder;
import io.nyala.metadata.listing.FileFinder.Found;
import io.nyala.metadata.table.FileSelection;
import io.nyala.metadata.table.TableSnapshot;
import io.nyala.storage.io.Buffers;
import io.nyala.storage.io.DataFile;
import io.nyala.storage.io.FileInput;
import io.nyala.storage.io.IoCounters;
import io.nyala.storage.io.IoManager;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;

/** Makes tables of files. It reads the footer or the first lines of every file. Any thread may call it. */
public final class Inference {
    private static final int FILES_AT_ONCE = 16;
    private static final int MIN_TEXT_BYTES = 16 << 10;

    private final FileSystems fileSystems;
    private final IoManager io;

    public Inference(FileSystems fileSystems) {
        this.fileSystems = fileSystems;
        io = new IoManager(fileSystems, InetAddress.getLoopbackAddress());
    }

    /**
     * Blocks.
     *
     * @param memory several threads reserve from it at once
     * @param checkCancelled throws to end the work
     */
    public TableSnapshot table(FileSelection selection, MemoryAccount memory, Runnable checkCancelled) {
        InferenceOptions options = new InferenceOptions(selection.options());
        List<Found> files = FileFinder.find(fileSystems, selection.path(), checkCancelled);
        FileTable table = new FileTable(selection.path(), options);
        int[] shares = shares(files, options.sampleBytes());
        for (int first = 0; first < files.size(); first += FILES_AT_ONCE) {
            checkCancelled.run();
            List<Buffers> held = new ArrayList<>();
            List<CompletableFuture<Sample>> samples = new ArrayList<>();
            for (int i = first; i < Math.min(files.size(), first + FILES_AT_ONCE); i++) {
                held.add(io.newBuffers(memory));
                samples.add(sample(files.get(i), held.getLast(), options, shares[i]));
            }
            try {
                for (int i = 0; i < samples.size(); i++) {
                    table.add(files.get(first + i), samples.get(i).join());
                }
            } catch (CompletionException e) {
                throw NyalaException.from(e);
            } finally {
                // No buffer may go back to the pool while a read fills it.
                samples.forEach(sample -> sample.handle((_, _) -> true).join());
                held.forEach(Buffers::close);
            }
        }
        return table.snapshot();
    }

    /** Divides the sample evenly, and gives what a small file cannot use to the larger ones. */
    private static int[] shares(List<Found> files, int total) {
        List<Integer> bySize = IntStream.range(0, files.size())
                .boxed()
                .sorted(Comparator.comparingLong(
                        index -> files.get(index).file().length()))
                .toList();
        int[] shares = new int[files.size()];
        long left = total;
        for (int i = 0; i < shares.length; i++) {
            int index = bySize.get(i);
            shares[index] = (int) Math.max(MIN_TEXT_BYTES, left / (shares.length - i));
            left -= Math.min(shares[index], files.get(index).file().length());
        }
        return shares;
    }

    private CompletableFuture<Sample> sample(Found found, Buffers buffers, InferenceOptions options, int textBytes) {
        DataFile file = new DataFile(
                found.path(),
                found.file().length(),
                found.file().modificationTime(),
                found.file().version());
        return io.submit(() -> {
            try (FileInput input = io.open(file, buffers, new IoCounters())) {
                return Sampler.read(input, options, textBytes);
            }
        });
    }
}
