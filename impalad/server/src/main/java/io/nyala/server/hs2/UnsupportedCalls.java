package io.nyala.server.hs2;

import static io.nyala.server.hs2.Statuses.unsupported;

import io.nyala.server.client.Handle;
import java.util.UUID;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.hive.service.rpc.thrift.TCancelDelegationTokenReq;
import org.apache.hive.service.rpc.thrift.TCancelDelegationTokenResp;
import org.apache.hive.service.rpc.thrift.TDownloadDataReq;
import org.apache.hive.service.rpc.thrift.TDownloadDataResp;
import org.apache.hive.service.rpc.thrift.TGetDelegationTokenReq;
import org.apache.hive.service.rpc.thrift.TGetDelegationTokenResp;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationType;
import org.apache.hive.service.rpc.thrift.TRenewDelegationTokenReq;
import org.apache.hive.service.rpc.thrift.TRenewDelegationTokenResp;
import org.apache.hive.service.rpc.thrift.TUploadDataReq;
import org.apache.hive.service.rpc.thrift.TUploadDataResp;

/** The calls of the protocol that Nyala refuses, each by its name. */
abstract class UnsupportedCalls implements TCLIService.Iface {
    @Override
    public TGetDelegationTokenResp GetDelegationToken(TGetDelegationTokenReq request) {
        return new TGetDelegationTokenResp(unsupported("GetDelegationToken"));
    }

    @Override
    public TCancelDelegationTokenResp CancelDelegationToken(TCancelDelegationTokenReq request) {
        return new TCancelDelegationTokenResp(unsupported("CancelDelegationToken"));
    }

    @Override
    public TRenewDelegationTokenResp RenewDelegationToken(TRenewDelegationTokenReq request) {
        return new TRenewDelegationTokenResp(unsupported("RenewDelegationToken"));
    }

    @Override
    public TUploadDataResp UploadData(TUploadDataReq request) {
        // The reply must have a handle, so this one names no operation.
        return new TUploadDataResp(
                unsupported("UploadData"),
                new TOperationHandle(Handles.encode(Handle.of(UUID.randomUUID())), TOperationType.UNKNOWN, false));
    }

    @Override
    public TDownloadDataResp DownloadData(TDownloadDataReq request) {
        // The reply must have a handle, so this one names no operation.
        return new TDownloadDataResp(
                unsupported("DownloadData"),
                new TOperationHandle(Handles.encode(Handle.of(UUID.randomUUID())), TOperationType.UNKNOWN, false));
    }
}
