package io.nyala.daemon.security;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            alter table t set tblproperties ('fs.s3a.secret.key' = 'a\\'b', 'k'='v') | alter table t set tblproperties ('fs.s3a.secret.key' = '***', 'k'='v')
            select * from read_files('f', access_key => "abc")       | select * from read_files('f', access_key => "***")
            select AES_ENCRYPT(concat('a', 'b'), unhex('00'), 'm'), 'c' | select AES_ENCRYPT(concat('a', 'b'), unhex('***'), '***'), 'c'
            select aes_decrypt(aes_encrypt('a', 'k1'), 'k2'), f('x', 'y') | select aes_decrypt(aes_encrypt('a', '***'), '***'), f('x', 'y')
            /* c */ SET fs.azure.account.key.x = abc/def==           | /* c */ SET fs.azure.account.key.x = ***
            update t set password /* c */ = 'p', n = 'q              | update t set password /* c */ = '***', n = 'q
            select 1 where `password` = 'never closed                | select 1 where `password` = '***
            create table t location 's3a://id:a/b@bucket/t'          | create table t location 's3a://id:***@bucket/t'
            select 'https://h/f?sv=1&sig=abc&x=2', 'jdbc:x://h;password=p;a=b' | select 'https://h/f?sv=1&sig=***&x=2', 'jdbc:x://h;password=***;a=b'
            select a.token=b.token, key = 'k', 'hdfs://h:8020/a@b'   | select a.token=b.token, key = 'k', 'hdfs://h:8020/a@b'
            """)
    void statementsLoseTheirSecretsAndNothingElse(String sql, String shown) {
        assertThat(Secrets.hideInSql(sql)).isEqualTo(shown);
    }

    @ParameterizedTest
    @CsvSource({
        "ldap_bind_password_cmd,true",
        "ssl_private_key_password_cmd,true",
        "fs.s3a.session.token,true",
        "javax.jdo.option.ConnectionPassword,true",
        "fs.gs.auth.service.account.private.key,true",
        "AWS_SECRET_ACCESS_KEY,true",
        "ssl_private_key,false",
        "ldap_passwords_in_clear_ok,false",
        "keytab_file,false",
        "fs.s3a.aws.credentials.provider,false"
    })
    void aSettingsNameSaysWhetherItIsShown(String name, boolean isHidden) {
        assertThat(Secrets.hideValue(name, "value")).isEqualTo(isHidden ? "***" : "value");
    }

    @Test
    void aLearntValueIsHiddenAnywhere() {
        Secrets.learn(Map.of("fs.s3a.secret.key", "learnt-in-a-test", "secret.file", "/path/of/a/file")
                .entrySet());

        assertThat(Secrets.hide("learnt-in-a-test is not in /path/of/a/file"))
                .isEqualTo("*** is not in /path/of/a/file");
    }

    @Timeout(60)
    @ParameterizedTest
    @ValueSource(strings = {"://a:", "(", "'='", "/*", "aes_encrypt(,", "token", "\\", "`"})
    void aHugeStatementIsNoTrouble(String piece) {
        String sql = piece.repeat(100_000);

        assertThat(Secrets.hideInSql(sql)).isEqualTo(sql);
    }
}
