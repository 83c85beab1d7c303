package io.nyala.storage.scan;

/** Something doubtful that did not stop a scan, and the first file in which it was met. */
public record ScanWarning(String message, String file) {}
