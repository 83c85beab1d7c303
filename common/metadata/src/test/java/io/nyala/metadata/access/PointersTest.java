package io.nyala.metadata.access;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.metadata.filesystem.FileSystems;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PointersTest {
    @Test
    void blanksAfterAKeyDoNotHideWhatItIs() {
        Pointers pointers = new Pointers(FileSystems.fromEnvironment());

        assertThat(pointers.ofNew(Map.of("nyala.definer ", "admin"))).hasSize(1);
        assertThat(pointers.ofChange(Map.of(), List.of("table_type "))).hasSize(1);
        assertThat(pointers.ofChange(Map.of("comment ", "x"), List.of())).isEmpty();
    }
}
