package io.nyala.shell.client;

/** Who the client says that it is, and its proof. */
public sealed interface Credentials permits Credentials.Name, Credentials.Password, Kerberos {
    String user();

    record Name(String user) implements Credentials {}

    record Password(String user, String password) implements Credentials {
        @Override
        public String toString() {
            return "the password of " + user;
        }
    }
}
