package dev.skyrepl.hooks.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Checks each request of a connection before any of its body is kept. The Host and Origin checks
 * keep web pages out, and the token keeps other users out.
 */
final class Gate extends SimpleChannelInboundHandler<HttpObject> {
  private static final String LOOPBACK = "(127\\.0\\.0\\.1|localhost|\\[::1])(:\\d{1,5})?";
  private static final Pattern HOST = Pattern.compile(LOOPBACK, Pattern.CASE_INSENSITIVE);
  private static final Pattern ORIGIN =
      Pattern.compile("http://" + LOOPBACK, Pattern.CASE_INSENSITIVE);
  private static final String BEARER = "Bearer ";

  private record Admitted(Exchange exchange, Route route) {}

  private final List<String> tokens;
  private final Map<String, Route> routes;

  /** Null between requests, and while the body of a refused one is thrown away. */
  private @Nullable Admitted admitted;

  Gate(List<String> tokens, Map<String, Route> routes) {
    this.tokens = tokens;
    this.routes = routes;
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, HttpObject part) {
    if (part.decoderResult().isFailure()) {
      admitted = null;
      Exchange.refuseUnreadable(context.channel()).addListener(ChannelFutureListener.CLOSE);
    } else if (part instanceof HttpRequest request) {
      admitted = admit(request, new Exchange(context.channel(), request));
    } else if (part instanceof HttpContent content && admitted != null) {
      Exchange exchange = admitted.exchange();
      Route route = admitted.route();
      if (exchange.append(ByteBufUtil.getBytes(content.content())) > route.bodyLimit()) {
        admitted = null;
        refuseSize(exchange, route);
      } else if (content instanceof LastHttpContent) {
        admitted = null;
        route.handler().accept(exchange);
      }
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
    if (!(failure instanceof IOException)) {
      System.err.println("sky-repl: an HTTP request failed: " + failure);
    }
    var unused = context.close();
  }

  private @Nullable Admitted admit(HttpRequest request, Exchange exchange) {
    String origin = exchange.header("Origin");
    Route route = routes.get(request.uri().replaceFirst("\\?.*", ""));
    if (!HOST.matcher(request.headers().get("Host", "")).matches()) {
      exchange.refuse(403, "The Host header must name the loopback address.");
    } else if (origin != null && !ORIGIN.matcher(origin).matches()) {
      exchange.refuse(403, "Requests from that Origin are not accepted.");
    } else if ((route == null || route.needsToken())
        && !holdsToken(request.headers().get("Authorization", ""))) {
      exchange.setHeader("WWW-Authenticate", "Bearer");
      exchange.refuse(
          401, "Send \"Authorization: Bearer\" with the token in ~/.local/state/sky-repl/token.");
    } else if (route == null) {
      exchange.refuse(
          404, "The paths are " + String.join(", ", new TreeMap<>(routes).keySet()) + ".");
    } else if (!route.methods().contains(exchange.method())) {
      exchange.setHeader("Allow", String.join(", ", route.methods()));
      exchange.refuse(405, "Use " + String.join(" or ", route.methods()) + ".");
    } else if (HttpUtil.getContentLength(request, 0L) > route.bodyLimit()) {
      refuseSize(exchange, route);
    } else {
      return new Admitted(exchange, route);
    }
    return null;
  }

  private boolean holdsToken(String authorization) {
    if (!authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
      return false;
    }
    byte[] given = authorization.substring(BEARER.length()).strip().getBytes(UTF_8);
    return tokens.stream().anyMatch(token -> MessageDigest.isEqual(token.getBytes(UTF_8), given));
  }

  private static void refuseSize(Exchange exchange, Route route) {
    exchange.refuse(413, "A body may hold at most " + route.bodyLimit() + " bytes.");
  }
}
