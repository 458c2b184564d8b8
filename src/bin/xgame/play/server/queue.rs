//! Runs searches one at a time, off the server's thread, within limits.

use std::{
    ops::ControlFlow,
    sync::Arc,
    time::{Duration, Instant},
};

use axum::http::StatusCode;
use tokio::sync::{Mutex, Semaphore};
use xgame::Solver;

use xgame::page::{MEMORY, QuestionError};

const MOST_REQUESTS: usize = 16;

pub struct SearchQueue {
    solver: Arc<Mutex<Solver>>,
    places: Semaphore,
    /// From a request's arrival, so it covers the wait for earlier searches too.
    time_limit: Duration,
}

impl SearchQueue {
    pub fn new(time_limit: Duration) -> Self {
        let solver = Arc::new(Mutex::new(Solver::with_memory(MEMORY)));
        Self { solver, places: Semaphore::new(MOST_REQUESTS), time_limit }
    }

    pub async fn ask<T: Send + 'static>(
        &self,
        question: impl FnOnce(&mut Solver) -> Result<T, QuestionError> + Send + 'static,
    ) -> Result<T, QuestionError> {
        let deadline = Instant::now() + self.time_limit;
        let _place = self.places.try_acquire().map_err(|_| {
            QuestionError::new(StatusCode::TOO_MANY_REQUESTS, "too many searches are waiting")
        })?;
        let mut solver = Arc::clone(&self.solver).lock_owned().await;

        // When the page gives up on a request, this future is dropped, and the search ends too.
        let wanted = Arc::new(());
        let still_wanted = Arc::downgrade(&wanted);
        solver.set_monitor(move |_| match still_wanted.strong_count() {
            0 => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        });
        solver.set_deadline(Some(deadline));
        tokio::task::spawn_blocking(move || question(&mut solver))
            .await
            .map_err(|error| QuestionError::new(StatusCode::INTERNAL_SERVER_ERROR, error))?
    }
}

#[cfg(test)]
mod tests {
    use xgame::Stopped;

    use super::*;

    #[test]
    fn the_queue_is_bounded_and_an_abandoned_search_ends() {
        let game = xgame::Game::new("----".parse().unwrap());
        let (ended, endings) = std::sync::mpsc::channel();
        let endless = move |solver: &mut Solver| {
            let stopped = std::iter::repeat_with(|| solver.margin(&game)).find_map(Result::err);
            ended.send(stopped).map_err(QuestionError::bad_request)
        };
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        runtime.block_on(async {
            let queue = Arc::new(SearchQueue::new(Duration::from_secs(24 * 60 * 60)));
            let mut requests = tokio::task::JoinSet::new();
            for _ in 0..MOST_REQUESTS {
                let (queue, endless) = (Arc::clone(&queue), endless.clone());
                requests.spawn(async move { queue.ask(endless).await.is_ok() });
            }
            while queue.places.available_permits() > 0 {
                tokio::task::yield_now().await;
            }
            let refused = queue.ask(|_| Ok(())).await.unwrap_err();
            assert_eq!(refused.status, StatusCode::TOO_MANY_REQUESTS);
            requests.shutdown().await;
            assert!(queue.ask(|_| Ok(())).await.is_ok());
        });
        assert_eq!(endings.try_iter().collect::<Vec<_>>(), [Some(Stopped::Cancelled)]);
    }
}
