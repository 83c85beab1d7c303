package io.nyala.integration;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.emulator.Azurite;
import io.nyala.emulator.Emulator;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class AzureTest extends ObjectStoreSuite {
    @Override
    Emulator startEmulator(java.nio.file.Path directory) throws IOException {
        return new Azurite(directory);
    }

    @Override
    String denial() {
        return "<Error><Code>AuthorizationPermissionMismatch</Code><Message>Not authorized</Message></Error>";
    }

    @Override
    boolean readsData(String request) {
        return request.startsWith("GET ") && !request.contains("comp=") && !request.contains("restype=");
    }

    @Test
    void aRejectedKeyIsReportedAndNotShown() throws Exception {
        String wrong = Base64.getEncoder().encodeToString("another-dummy-secret".getBytes(StandardCharsets.UTF_8));
        Map<String, String> settings = new HashMap<>(emulator.settings(proxy.port()));
        settings.replaceAll((_, value) -> value.equals(Azurite.KEY) ? wrong : value);

        assertThat(withCatalogd(settings, Map.of(), "credentials for its store are missing or were rejected"))
                .doesNotContain(wrong, Azurite.KEY);
    }
}
