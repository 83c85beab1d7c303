package io.nyala.shell.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VariablesTest {
    private final Variables variables = new Variables();

    @Test
    void referencesIgnoreCaseAndAreReplacedOnce() {
        variables.set("Day", "$1\\${var:day}");
        assertThat(variables.expand("'${var:DAY}' ${HIVEVAR:day} \\${var:day} $ {x} ${"))
                .isEqualTo("'$1\\${var:day}' $1\\${var:day} \\${var:day} $ {x} ${");
    }

    @Test
    void aReferenceToNothingIsAnError() {
        assertThatThrownBy(() -> variables.expand("${var:day}")).hasMessage("Unknown variable DAY");
        assertThatThrownBy(() -> variables.expand("${day}")).hasMessageContaining("Unknown substitution syntax");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "set var:db_password=x",
                "set var:pw = x",
                "alter table t set tblproperties ('fs.s3a.secret.key'='x')",
                "alter table t set tblproperties ('fs.azure.account.key.a.dfs.core.windows.net' = 'x')",
                "select * from read_files('s3a://id:key@bucket/x')",
                "select aes_decrypt(c, 'key') from t",
                "select * from users where password = 'x'",
                "! curl 'https://host/x?sig=abc'"
            })
    void secretsAreRecognised(String statement) {
        assertThat(Secrets.areIn(statement)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select token, password from t",
                "select * from t where passengers = 2",
                "use secrets",
                "load data inpath 'hdfs://host:8020/x' into table t"
            })
    void mereWordsAreNoSecrets(String statement) {
        assertThat(Secrets.areIn(statement)).isFalse();
    }

    @Test
    void aSecretVariableIsNotEchoedWhereItIsUsed() {
        assertThat(Secrets.echo("select '${var:password}'", "select 'hunter2'"))
                .startsWith("select ...")
                .doesNotContain("hunter2");
    }
}
