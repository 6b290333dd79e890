//! Accepting HTTP connections. Unlike `axum::serve`, it limits how long and how large a request's head may be.

use std::cell::RefCell;
use std::pin::pin;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tower_service::Service;

/// It also ends an idle connection, so it is longer than the minute for which a proxy keeps one.
pub const HEAD_PATIENCE: Duration = Duration::from_secs(75);
const LARGEST_HEAD: usize = 64 << 10;

/// Returns once `stop` has come and the requests that had begun are answered.
pub async fn serve(listener: TcpListener, router: Router, head_patience: Duration, stop: impl Future<Output = ()>) {
    serve_after(|stream| std::future::ready(Some(stream)), listener, router, head_patience, stop).await;
}

/// The same, over what `handshake` makes of each connection. That runs in the connection's task, and holds up no other.
pub async fn serve_after<H, S>(
    handshake: impl Fn(TcpStream) -> H,
    mut listener: TcpListener,
    router: Router,
    head_patience: Duration,
    stop: impl Future<Output = ()>,
) where
    H: Future<Output = Option<S>> + Send + 'static,
    S: AsyncRead + AsyncWrite + Unpin + Send + 'static,
{
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(head_patience)
        .writev(false)
        .max_buf_size(LARGEST_HEAD)
        .max_header_size(LARGEST_HEAD);
    let (mut stop, draining, connections) = (pin!(stop), CancellationToken::new(), TaskTracker::new());
    loop {
        let (stream, peer) = tokio::select! {
            accepted = Listener::accept(&mut listener) => accepted,
            () = &mut stop => break,
        };
        stream.set_nodelay(true).unwrap_or_default();
        // hyper's own adapter would clone it for each request.
        let router = RefCell::new(router.clone());
        let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
            request.extensions_mut().insert(ConnectInfo(peer));
            router.borrow_mut().call(request)
        });
        let (http, handshake) = (http.clone(), handshake(stream));
        // A token of its own, so that connections do not contend for one lock whenever they wake.
        let draining = draining.child_token();
        connections.spawn(async move {
            let Some(Some(stream)) = draining.run_until_cancelled(handshake).await else { return };
            let mut connection = pin!(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
            if draining.run_until_cancelled(connection.as_mut()).await.is_none() {
                connection.as_mut().graceful_shutdown();
                connection.await.unwrap_or_default();
            }
        });
    }
    drop(listener);
    draining.cancel();
    connections.close();
    connections.wait().await;
}
