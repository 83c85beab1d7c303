package io.nyala.statestored;

import java.time.Duration;
import java.time.Instant;

/**
 * A subscriber's session at one moment.
 *
 * @param silence the time since its last message
 * @param missed how many heartbeats in a row it has not answered
 * @param ending why the session has ended, or empty
 */
record SubscriberStatus(String id, String address, Instant registered, Duration silence, int missed, String ending) {}
