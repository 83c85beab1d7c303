package io.nyala.daemon.security;

/** A failed login, or a refused wish to act as another user. A name that is not known is empty. */
public record Refusal(String user, String connectedUser, String address, String reason) {}
