package io.nyala.daemon.web.pages;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JmxPageTest {
    @ParameterizedTest
    @CsvSource({
        "-Djavax.net.ssl.keyStorePassword=hush, -Djavax.net.ssl.keyStorePassword=***",
        "-Dfs.s3a.secret.key=a=b c, -Dfs.s3a.secret.key=***",
        "'-agentlib:x=user=ada,password=hush', '-agentlib:x=user=ada,password=***'",
        "-Dnyala.home=/opt/nyala, -Dnyala.home=/opt/nyala",
        "-Xmx1g, -Xmx1g"
    })
    void hidesSecretsAmongTheJvmsArguments(String argument, String shown) {
        assertThat(JmxPage.redacted("InputArguments", argument)).isEqualTo(shown);
    }
}
