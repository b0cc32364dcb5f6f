package dev.skyrepl.hooks.http;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpServerExpectContinueHandler;
import io.netty.handler.codec.http.HttpServerKeepAliveHandler;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A Netty server on 127.0.0.1, with every route behind the {@link Gate}. */
public final class LocalServer implements AutoCloseable {
  private final EventLoopGroup loop;
  private final int port;

  private LocalServer(EventLoopGroup loop, int port) {
    this.loop = loop;
    this.port = port;
  }

  /** Listens on the port, or on any free one for 0. Any one of the tokens admits a request. */
  public static LocalServer start(int port, List<String> tokens, Map<String, Route> routes)
      throws IOException {
    EventLoopGroup loop =
        new MultiThreadIoEventLoopGroup(
            1, Thread.ofPlatform().name("http").daemon().factory(), NioIoHandler.newFactory());
    ChannelFuture bound =
        new ServerBootstrap()
            .group(loop)
            .channel(NioServerSocketChannel.class)
            .childOption(ChannelOption.ALLOCATOR, new UnpooledByteBufAllocator(false))
            .childHandler(
                new ChannelInitializer<Channel>() {
                  @Override
                  protected void initChannel(Channel channel) {
                    channel
                        .pipeline()
                        .addLast(
                            new HttpServerCodec(),
                            new HttpServerKeepAliveHandler(),
                            new HttpServerExpectContinueHandler(),
                            new Gate(tokens, routes));
                  }
                })
            .bind(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port)
            .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      shutDown(loop);
      throw new IOException(
          "Cannot listen on 127.0.0.1:" + port + ": " + bound.cause().getMessage() + ".",
          bound.cause());
    }
    return new LocalServer(loop, ((InetSocketAddress) bound.channel().localAddress()).getPort());
  }

  public int port() {
    return port;
  }

  @Override
  public void close() {
    shutDown(loop);
  }

  private static void shutDown(EventLoopGroup loop) {
    loop.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly(200);
  }
}
