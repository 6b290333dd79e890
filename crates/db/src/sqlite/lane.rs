//! A thread on which the turns at SQLite's one writer follow each other without a gap.
//!
//! Woken in the usual way, the next in line would queue behind other tasks while the writer stood idle. So a future
//! that [`Lane::serve`] wraps is polled on this thread the moment its turn comes, and goes home for everything else.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::pin::{Pin, pin};
use std::sync::{Arc, Weak, mpsc};
use std::task::{Context, Poll, Wake, Waker};

use parking_lot::Mutex;
use tokio::runtime::{Handle, RuntimeFlavor};

tokio::task_local! {
    /// Of the future that is being polled: the waker of its task, and the one that brings it to the lane.
    static WAKERS: (Waker, Waker);
}

type Turn = Box<dyn FnOnce() + Send>;

/// Its thread ends with its last clone.
#[derive(Clone)]
pub struct Lane(mpsc::Sender<Turn>);

impl Lane {
    /// A runtime with one thread has none: it may be a simulation's, which must see all that runs.
    pub fn start() -> std::io::Result<Option<Self>> {
        let runtime = Handle::current();
        if runtime.runtime_flavor() == RuntimeFlavor::CurrentThread {
            return Ok(None);
        }
        let (lane, turns) = mpsc::channel::<Turn>();
        std::thread::Builder::new().name("sqlite-writer".into()).spawn(move || {
            let _inside = runtime.enter();
            // A turn that panics has been reported and has let go of the writer. The next must still come.
            turns.into_iter().for_each(|turn| drop(catch_unwind(AssertUnwindSafe(turn))));
        })?;
        Ok(Some(Self(lane)))
    }

    pub fn run(&self, turn: impl FnOnce() + Send + 'static) {
        self.0.send(Box::new(turn)).expect("the thread outlives its lane");
    }

    pub fn serve<F: Future<Output: Send> + Send + 'static>(&self, future: F) -> Served<F> {
        let stage = Arc::new(Mutex::new(Stage::Running { future: Box::pin(future), home: Waker::noop().clone() }));
        Served { to_lane: Arc::new(ToLane { lane: self.clone(), stage: Arc::downgrade(&stage) }).into(), stage }
    }
}

/// Waits for the writer, and has whatever follows run on the lane if the caller is served.
pub async fn await_turn<T>(turn: impl Future<Output = T>) -> T {
    let mut turn = pin!(turn);
    std::future::poll_fn(|context| {
        // A combinator with wakers of its own polls only the futures that these have woken.
        let to_lane = WAKERS.try_with(|(home, to_lane)| home.will_wake(context.waker()).then(|| to_lane.clone()));
        turn.as_mut().poll(&mut Context::from_waker(to_lane.ok().flatten().as_ref().unwrap_or(context.waker())))
    })
    .await
}

pub struct Served<F: Future> {
    stage: Arc<Mutex<Stage<F>>>,
    to_lane: Waker,
}

enum Stage<F: Future> {
    Running { future: Pin<Box<F>>, home: Waker },
    Ended(Option<std::thread::Result<F::Output>>),
}

impl<F: Future> Stage<F> {
    /// Returns the waker of its task if that ended it.
    fn advance(&mut self, to_lane: Waker) -> Option<Waker> {
        let Self::Running { future, home } = self else { return None };
        let poll =
            || WAKERS.sync_scope((home.clone(), to_lane), || future.as_mut().poll(&mut Context::from_waker(home)));
        let outcome = match catch_unwind(AssertUnwindSafe(poll)) {
            Ok(Poll::Pending) => return None,
            Ok(Poll::Ready(output)) => Ok(output),
            Err(panic) => Err(panic),
        };
        let home = home.clone();
        *self = Self::Ended(Some(outcome));
        Some(home)
    }
}

impl<F: Future> Future for Served<F> {
    type Output = F::Output;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        let mut stage = self.stage.lock();
        if let Stage::Running { home, .. } = &mut *stage {
            home.clone_from(context.waker());
        }
        stage.advance(self.to_lane.clone());
        let Stage::Ended(outcome) = &mut *stage else { return Poll::Pending };
        Poll::Ready(
            outcome.take().expect("it is not polled after its end").unwrap_or_else(|panic| resume_unwind(panic)),
        )
    }
}

impl<F: Future> Drop for Served<F> {
    /// Nothing more of it runs, though the lane may still hold it.
    fn drop(&mut self) {
        *self.stage.lock() = Stage::Ended(None);
    }
}

struct ToLane<F: Future> {
    lane: Lane,
    stage: Weak<Mutex<Stage<F>>>,
}

impl<F: Future<Output: Send> + Send + 'static> Wake for ToLane<F> {
    fn wake(self: Arc<Self>) {
        let this = self.clone();
        self.lane.run(move || {
            let ended = this.stage.upgrade().and_then(|stage| stage.lock().advance(this.into()));
            ended.into_iter().for_each(Waker::wake);
        });
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use futures_util::future::join_all;

    use super::*;

    type Writer = Arc<tokio::sync::Mutex<()>>;

    /// Has `work` wait for a writer that is taken, and then lets go of that.
    async fn after_waiting<F: Future<Output: Send> + Send + 'static>(work: impl FnOnce(Writer) -> F) -> Served<F> {
        let writer = Writer::default();
        let taken = writer.clone().lock_owned().await;
        let mut served = Lane::start().unwrap().unwrap().serve(work(writer));
        assert!((&mut served).now_or_never().is_none());
        drop(taken);
        served
    }

    #[tokio::test(flavor = "multi_thread")]
    async fn a_turn_runs_on_the_lane_without_its_task() {
        let (tell, told) = tokio::sync::oneshot::channel();
        let served = after_waiting(async |writer: Writer| {
            let _turn = await_turn(writer.lock()).await;
            tell.send(std::thread::current().name().map(String::from)).unwrap();
            7
        });
        let served = served.await;
        assert_eq!(told.await.unwrap().as_deref(), Some("sqlite-writer"));
        assert_eq!(served.await, 7);
    }

    #[tokio::test(flavor = "multi_thread")]
    async fn a_panic_on_the_lane_reaches_the_task_and_frees_the_writer() {
        let (tell, told) = tokio::sync::oneshot::channel();
        let served = after_waiting(async |writer: Writer| {
            let _turn = await_turn(writer.lock()).await;
            tell.send(writer.clone()).unwrap();
            panic!("on purpose");
        });
        let served = served.await;
        drop(told.await.unwrap().lock().await);
        assert!(tokio::spawn(served).await.unwrap_err().is_panic());
    }

    #[tokio::test(flavor = "multi_thread")]
    async fn the_lane_outlives_a_turn_that_panics() {
        let (lane, (tell, told)) = (Lane::start().unwrap().unwrap(), tokio::sync::oneshot::channel());
        lane.run(|| panic!("on purpose"));
        lane.run(|| tell.send(7).unwrap());
        assert_eq!(told.await, Ok(7));
    }

    #[tokio::test(flavor = "multi_thread")]
    async fn many_turns_inside_one_future_all_come() {
        let turns = async |writer: Writer| {
            let turn = |writer: Writer| async move { drop(await_turn(writer.lock_owned()).await) };
            join_all(Vec::from_iter(std::iter::repeat_n(writer, 100).map(turn))).await.len()
        };
        assert_eq!(after_waiting(turns).await.await, 100);
    }

    #[tokio::test(flavor = "multi_thread")]
    async fn a_future_that_is_dropped_gives_up_its_place() {
        let (writer, lane) = (Writer::default(), Lane::start().unwrap().unwrap());
        let taken = writer.lock().await;
        let mut served = lane.serve(await_turn(writer.clone().lock_owned()));
        assert!((&mut served).now_or_never().is_none());
        drop((served, taken));
        assert!(writer.try_lock().is_ok());
    }
}
