//! What the server answers, and to whom. The routes are the page's own, and may change with it.

use std::sync::Arc;

use axum::{
    Json, Router,
    body::HttpBody,
    extract::{Request, State},
    http::{HeaderValue, Method, StatusCode, Uri, header},
    middleware::{self, Next},
    response::{IntoResponse, Response},
    routing::get,
};
use serde::Deserialize;
use xgame::{
    Board, Move,
    study::{self, Level},
};

use super::{
    analysis::{self, Analysis},
    assets,
    engine::Engine,
    position::Position,
    refusal::Refusal,
    request::{Fields, Line, MOST_BOXES},
};

const MOST_ADDRESS_BYTES: usize = 4096;

type Answer<T> = Result<Json<T>, Refusal>;

pub fn router(first_board: Board) -> Router {
    Router::new()
        .route("/api/first-board", get(async move || Json(first_board)))
        .route("/api/random-board", get(random_board))
        .route("/api/validity", get(validity))
        .route("/api/position", get(async |line: Line| Json(Position::from(&line))))
        .route("/api/analysis", get(analyze))
        .route("/api/reply", get(reply))
        .fallback(file)
        .layer(middleware::from_fn(guard))
        .with_state(Arc::new(Engine::new()))
}

async fn guard(request: Request, next: Next) -> Response {
    // The browser asks for the icon at every change of address.
    let caching = if request.uri() == "/icon.svg" { "max-age=3600" } else { "no-store" };
    let mut response = match admit(&request) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, "default-src 'self'; frame-ancestors 'none'"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, caching),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn admit(request: &Request) -> Result<(), Refusal> {
    // Another site could point a name of its own at this machine.
    let host = request.headers().get(header::HOST).and_then(|host| host.to_str().ok());
    let host = host.unwrap_or_default().to_ascii_lowercase();
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    let (status, reason) = if !["127.0.0.1", "localhost"].contains(&name.map_or(&*host, |n| n.0)) {
        (StatusCode::FORBIDDEN, "this server answers only to 127.0.0.1 and localhost")
    } else if ![Method::GET, Method::HEAD].contains(request.method()) {
        (StatusCode::METHOD_NOT_ALLOWED, "only GET and HEAD are served")
    } else if request.uri().to_string().len() > MOST_ADDRESS_BYTES {
        (StatusCode::URI_TOO_LONG, "the request is longer than 4096 bytes")
    } else if !request.body().is_end_stream() {
        (StatusCode::PAYLOAD_TOO_LARGE, "a request may not have a body")
    } else {
        return Ok(());
    };
    Err(Refusal::new(status, reason))
}

async fn file(address: Uri) -> Result<impl IntoResponse, Refusal> {
    let (media_type, content) = assets::find(address.path())
        .ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "there is no such page"))?;
    Ok(([(header::CONTENT_TYPE, media_type)], content))
}

/// Asking whether typed text is a game is a good request, even when the answer is no.
async fn validity(line: Result<Line, Refusal>) -> Json<Result<Board, Refusal>> {
    Json(line.map(|line| line.whole.starting_board().clone()))
}

async fn analyze(State(engine): State<Arc<Engine>>, line: Line) -> Answer<Analysis> {
    engine.ask(move |solver| analysis::analyze(&line, solver)).await.map(Json)
}

#[derive(Deserialize)]
struct Strength {
    level: Level,
}

async fn reply(
    State(engine): State<Arc<Engine>>,
    line: Line,
    Fields(Strength { level }): Fields<Strength>,
) -> Answer<Option<Move>> {
    engine.ask(move |solver| level.choose(&line.shown, solver, fastrand::u64(..))).await.map(Json)
}

#[derive(Deserialize)]
struct Size {
    boxes: usize,
}

async fn random_board(Fields(Size { boxes }): Fields<Size>) -> Answer<Board> {
    let board = (boxes <= MOST_BOXES).then(|| study::random_board(boxes, fastrand::u64(..)));
    let refusal = || Refusal::bad_request(format!("a random board has 3 to {MOST_BOXES} boxes"));
    board.flatten().map(Json).ok_or_else(refusal)
}
