//! What the server answers, and to whom.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use axum::{
    Router,
    body::HttpBody,
    extract::{Request, State},
    http::{HeaderValue, Method, StatusCode, Uri, header},
    middleware::{self, Next},
    response::{IntoResponse, Response},
};
use xgame::{
    Board,
    page::{self, PageAnswer, QuestionError},
};

use super::{assets, queue::SearchQueue};

const MOST_ADDRESS_BYTES: usize = 4096;
const TIME_LIMIT: Duration = Duration::from_secs(10);

struct ServerState {
    /// The first page that asks for it takes it. Later visits go on with the saved work.
    given_board: Mutex<Option<Board>>,
    queue: SearchQueue,
}

pub fn router(given_board: Option<Board>) -> Router {
    let given_board = Mutex::new(given_board);
    let shared = Arc::new(ServerState { given_board, queue: SearchQueue::new(TIME_LIMIT) });
    Router::new().fallback(respond).layer(middleware::from_fn(guard)).with_state(shared)
}

async fn respond(State(shared): State<Arc<ServerState>>, address: Uri) -> Response {
    answer(&shared, &address).await.unwrap_or_else(refuse)
}

async fn answer(shared: &ServerState, address: &Uri) -> Result<Response, QuestionError> {
    let Some(name) = address.path().strip_prefix("/api/") else {
        let (media_type, content) =
            assets::find(address.path()).ok_or_else(QuestionError::not_found)?;
        return Ok(([(header::CONTENT_TYPE, media_type)], content).into_response());
    };
    let query = address.query().unwrap_or_default();
    let given_board = match name {
        "given-board" => shared.given_board.lock().expect("taking cannot panic").take(),
        _ => None,
    };
    let json = match page::ask(name, query, given_board.as_ref(), fastrand::u64(..))? {
        PageAnswer::Ready(json) => json,
        PageAnswer::AfterSearch(search) => shared.queue.ask(search).await?,
    };
    Ok(json_response(StatusCode::OK, json))
}

async fn guard(request: Request, next: Next) -> Response {
    // The browser asks for the icon at every change of address.
    let caching = if request.uri() == "/icon.svg" { "max-age=3600" } else { "no-store" };
    let mut response = match admit(&request) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refuse(refusal),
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

fn admit(request: &Request) -> Result<(), QuestionError> {
    // Another site could point a name of its own at this machine, and then read the answers.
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
    Err(QuestionError::new(status, reason))
}

fn json_response(status: StatusCode, json: String) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], json).into_response()
}

fn refuse(refusal: QuestionError) -> Response {
    let status = StatusCode::from_u16(refusal.status).expect("a refusal has an HTTP status");
    json_response(status, page::json(refusal))
}
