package io.nyala.catalogd.metastore.glue;

import static org.junit.jupiter.api.Assumptions.abort;

import io.nyala.emulator.Moto;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.function.UserFunction;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** What moto lacks is left to {@link FakeGlueCatalogTest}. */
@EnabledIfSystemProperty(named = "nyala.moto", matches = "true")
class MotoCatalogTest extends GlueCatalogSuite {
    private Moto moto;

    @Override
    protected URI startEmulator(Path directory) throws Exception {
        moto = new Moto(directory);
        return moto.uri();
    }

    @Override
    protected void restart(Runnable whileDown) {
        abort("moto forgets its records when it stops");
    }

    @Override
    protected void stop() {
        if (moto != null) {
            moto.close();
        }
    }

    @Test
    @Disabled("moto has no column statistics")
    @Override
    protected void statisticsComeBack() {}

    @Test
    @Disabled("moto has no column statistics")
    @Override
    protected void aLongSummaryComesBackUntilItIsDropped() {}

    @Test
    @Disabled("moto has no functions")
    @Override
    protected void functionsAreOverloadedAndDroppedBySignature() {}

    @Test
    void whatMotoLacksIsRefusedByName() {
        var function = new UserFunction(database, "f", Optional.empty(), "file:/udfs.jar", "a.F");

        assertFails(ErrorCode.NOT_SUPPORTED, () -> metastore.createFunction(function, OWNER));
    }
}
