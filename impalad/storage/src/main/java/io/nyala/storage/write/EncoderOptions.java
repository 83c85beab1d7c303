package io.nyala.storage.write;

import io.nyala.proto.PlanProto.Compression;

/**
 * How a columnar file is written.
 *
 * @param rowGroupBytes the size at which a row group or stripe ends, which bounds an encoder's memory
 */
public record EncoderOptions(Compression compression, long rowGroupBytes) {}
