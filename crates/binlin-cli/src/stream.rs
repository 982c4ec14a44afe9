//! Maps a stream in batches on several threads, keeping its order and using bounded memory.

use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Context, Result, anyhow};

pub const NO_THREAD: &str = "cannot start a thread; ask for fewer with --threads";
const QUEUED_ITEMS: usize = 512;

/// A batch is whatever has arrived, up to `batch_weight`, so no item waits for a later one.
///
/// The threads are not joined on failure, because the reader may be blocked on a pipe.
pub fn map_batches<T: Send + 'static, R: Send + 'static>(
    items: impl Iterator<Item = T> + Send + 'static,
    (weight, batch_weight): (fn(&T) -> usize, usize),
    threads: usize,
    work: impl Fn(Vec<T>) -> R + Send + Sync + 'static,
    mut consume: impl FnMut(R) -> Result<()>,
) -> Result<()> {
    let (item_sender, item_receiver) = sync_channel(QUEUED_ITEMS);
    let reader = thread::Builder::new()
        .spawn(move || items.map(|item| item_sender.send(item)).take_while(Result::is_ok).count())
        .context(NO_THREAD)?;

    let (ticket_sender, tickets) = sync_channel(2 * threads);
    let (source, work) = (Arc::new(Mutex::new((item_receiver, ticket_sender))), Arc::new(work));
    for _ in 0..threads {
        let (source, work) = (Arc::clone(&source), Arc::clone(&work));
        // A ticket is queued under the same lock as its batch is taken, so tickets keep the input's order.
        let next = move || {
            let source = source.lock().ok()?;
            let batch = take_batch(&source.0, weight, batch_weight)?;
            let (result_sender, ticket) = sync_channel(1);
            source.1.send(ticket).ok().map(|()| (batch, result_sender))
        };
        thread::Builder::new()
            .spawn(move || std::iter::from_fn(next).try_for_each(|(batch, result)| result.send(work(batch))).is_ok())
            .context(NO_THREAD)?;
    }
    drop(source);

    for ticket in tickets {
        consume(ticket.recv().context("a worker thread failed")?)?;
    }
    reader.join().map(drop).map_err(|_| anyhow!("the reading thread failed"))
}

fn take_batch<T>(items: &Receiver<T>, weight: fn(&T) -> usize, limit: usize) -> Option<Vec<T>> {
    let mut batch = vec![items.recv().ok()?];
    let mut total = weight(&batch[0]);
    while total < limit
        && let Ok(item) = items.try_recv()
    {
        total += weight(&item);
        batch.push(item);
    }
    Some(batch)
}
