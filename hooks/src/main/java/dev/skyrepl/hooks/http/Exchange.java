package dev.skyrepl.hooks.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.protocol.Json;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import java.io.ByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * One request and its response. The response is one JSON body, unless an event goes first and makes
 * it a stream of server-sent events. It may be written from any thread, and never blocks.
 */
public final class Exchange {
  private final Channel channel;
  private final HttpRequest request;
  private final ByteArrayOutputStream body = new ByteArrayOutputStream();

  // Guarded by this.
  private final HttpHeaders responseHeaders = new DefaultHttpHeaders();
  private @Nullable ChannelFutureListener onDisconnect;
  private boolean streaming;
  private boolean answered;

  Exchange(Channel channel, HttpRequest request) {
    this.channel = channel;
    this.request = request;
  }

  public String method() {
    return request.method().name();
  }

  public @Nullable String header(String name) {
    return request.headers().get(name);
  }

  public byte[] body() {
    return body.toByteArray();
  }

  public synchronized void setHeader(String name, String value) {
    responseHeaders.set(name, value);
  }

  /** Runs the listener if the client hangs up before the response is complete. */
  public synchronized void onDisconnect(Runnable listener) {
    onDisconnect = closed -> listener.run();
    channel.closeFuture().addListener(onDisconnect);
  }

  /** Sends a message ahead of the answer. False if the client can no longer get it. */
  public synchronized boolean event(JsonNode message) {
    if (answered || !channel.isActive()) {
      return false;
    }
    startStream();
    byte[] event = ("event: message\ndata: " + message + "\n\n").getBytes(UTF_8);
    write(new DefaultHttpContent(Unpooled.wrappedBuffer(event)));
    return true;
  }

  /** Makes the response a stream, if it is not one yet. */
  public synchronized void startStream() {
    if (!streaming) {
      streaming = true;
      HttpResponse head =
          new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK, responseHeaders);
      head.headers()
          .set("Content-Type", "text/event-stream")
          .set("Cache-Control", "no-cache")
          .set("X-Accel-Buffering", "no");
      HttpUtil.setTransferEncodingChunked(head, true);
      write(head);
    }
  }

  /**
   * Completes the response. On a stream, the status has gone already and the answer is an event.
   */
  public synchronized void respond(int status, @Nullable JsonNode answer) {
    if (onDisconnect != null) {
      channel.closeFuture().removeListener(onDisconnect);
    }
    if (streaming) {
      if (answer != null) {
        event(answer);
      }
      write(LastHttpContent.EMPTY_LAST_CONTENT);
    } else {
      FullHttpResponse response = response(status, answer);
      response.headers().add(responseHeaders);
      write(response);
    }
    answered = true;
  }

  /** Answers with a file. */
  public synchronized void respond(String contentType, byte[] content) {
    FullHttpResponse response = response(200, content);
    response.headers().add(responseHeaders).set("Content-Type", contentType);
    write(response);
    answered = true;
  }

  public void refuse(int status, String why) {
    respond(status, Json.object().put("error", why));
  }

  /** Returns the size of the body so far. */
  int append(byte[] part) {
    body.writeBytes(part);
    return body.size();
  }

  static ChannelFuture refuseUnreadable(Channel channel) {
    return channel.writeAndFlush(
        response(
            400, Json.object().put("error", "The request is not HTTP, or its head is too long.")));
  }

  private static FullHttpResponse response(int status, @Nullable JsonNode answer) {
    if (answer == null) {
      return response(status, new byte[0]);
    }
    FullHttpResponse response = response(status, answer.toString().getBytes(UTF_8));
    response.headers().set("Content-Type", "application/json");
    return response;
  }

  private static FullHttpResponse response(int status, byte[] bytes) {
    FullHttpResponse response =
        new DefaultFullHttpResponse(
            HttpVersion.HTTP_1_1,
            HttpResponseStatus.valueOf(status),
            Unpooled.wrappedBuffer(bytes));
    HttpUtil.setContentLength(response, bytes.length);
    return response;
  }

  /** Always through the queue: a write made on the network thread would overtake queued ones. */
  private void write(Object part) {
    if (channel.isActive()) {
      channel
          .eventLoop()
          .execute(
              () ->
                  channel.writeAndFlush(part).addListener(ChannelFutureListener.CLOSE_ON_FAILURE));
    }
  }
}
