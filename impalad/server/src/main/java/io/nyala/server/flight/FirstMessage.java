package io.nyala.server.flight;

import com.google.protobuf.InvalidProtocolBufferException;
import io.grpc.stub.StreamObserver;

/** Answers the first message of a client's stream and ends the call, since some clients never end their side before. */
final class FirstMessage<Q, R> implements StreamObserver<Q> {
    interface Handler<Q, R> {
        R answer(Q request) throws InterruptedException, InvalidProtocolBufferException;
    }

    private final StreamObserver<R> responses;
    private final Handler<Q, R> handler;

    private boolean isOpen = true;

    FirstMessage(StreamObserver<R> responses, Handler<Q, R> handler) {
        this.responses = responses;
        this.handler = handler;
    }

    @Override
    public void onNext(Q request) {
        if (isOpen) {
            isOpen = false;
            Failures.answer(responses, () -> responses.onNext(handler.answer(request)));
        }
    }

    @Override
    public void onError(Throwable cancellation) {
        isOpen = false;
    }

    @Override
    public void onCompleted() {
        if (isOpen) {
            responses.onCompleted();
        }
    }
}
