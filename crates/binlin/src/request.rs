//! Input whose kind is known only when it is read: a plan, a tree or a deep tree.

use std::fmt::Display;
use std::str::FromStr;

use crate::conllu::{Input, TreeReader, Warning};
use crate::{Error, Plan, Realization, Realizer, Result, Tree};

/// A plan's words are not known until it is lowered, so it counts as a sentence of everyday length.
const WORDS_OF_A_PLAN: usize = 12;

/// A plan, a tree or a [deep](crate::deep) tree. It parses from one JSON object, and [`RequestReader`] reads files.
///
/// ```
/// # use binlin::{Realizer, Request};
/// let json = [r#"{"noun": "mouse", "count": 3}"#, r#"{"lemma": "ox", "upos": "NOUN", "feats": "Number=Plur"}"#];
/// let requests = json.map(str::parse).into_iter().collect::<binlin::Result<Vec<Request>>>()?;
/// let texts = Realizer::english()?.realize_requests(&requests);
/// assert_eq!(texts.into_iter().flatten().map(|own| own.into_text()).collect::<Vec<_>>(), ["3 mice", "Oxen"]);
/// # Ok::<(), binlin::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Request {
    pub(crate) content: Content,
    pub(crate) place: Option<String>,
}

#[derive(Debug, Clone)]
pub(crate) enum Content {
    Plan(Plan),
    Tree(Tree),
    Deep(Tree),
}

impl Request {
    /// A tree of the shared tasks' deep track.
    pub fn deep(tree: Tree) -> Self {
        Self { content: Content::Deep(tree), place: None }
    }

    /// Parses one JSON object. Its errors and doubts will begin with `place`, such as `item 3`.
    pub fn parse_at(json: &str, place: impl Display) -> Result<Self> {
        let request = json.parse::<Self>().map_err(|error| error.at(&place))?;
        Ok(Self { place: Some(place.to_string()), ..request })
    }

    /// About how many words it has, for making batches of an even size.
    pub fn size(&self) -> usize {
        match &self.content {
            Content::Tree(tree) | Content::Deep(tree) => tree.len(),
            Content::Plan(_) => WORDS_OF_A_PLAN,
        }
    }

    fn placed<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| self.place.iter().fold(error, Error::at))
    }
}

impl From<Plan> for Request {
    fn from(plan: Plan) -> Self {
        Self { content: Content::Plan(plan), place: None }
    }
}

impl From<Tree> for Request {
    fn from(tree: Tree) -> Self {
        Self { content: Content::Tree(tree), place: None }
    }
}

impl FromStr for Request {
    type Err = Error;

    fn from_str(json: &str) -> Result<Self> {
        if Plan::is_meant_by(json) {
            return Ok(json.parse::<Plan>()?.into());
        } else if !json.trim_start_matches('\u{feff}').trim_start().starts_with('{') {
            return Err(Error::NotOneRequest);
        }
        let mut reader = RequestReader::new(Input::from_text("input", json))?;
        let first = reader.next().ok_or(Error::NotOneRequest)??;
        match reader.next().transpose()? {
            Some(_) => Err(Error::NotOneRequest),
            None => Ok(Self { place: None, ..first }),
        }
    }
}

/// Reads all that [`TreeReader`] reads, and plans and deep trees too. Each request remembers its file and line.
#[derive(Debug)]
pub struct RequestReader {
    reader: TreeReader,
    file: String,
}

/// What a JSON value or a sentence turned out to be.
struct Read(Result<Request>);

impl From<Tree> for Read {
    fn from(tree: Tree) -> Self {
        Self(Ok(tree.into()))
    }
}

impl RequestReader {
    /// Waits for the first character that is not white space, which tells the format.
    pub fn new(input: Input) -> Result<Self> {
        Ok(Self { file: input.name().to_owned(), reader: TreeReader::new(input)? })
    }

    /// The warnings since the last call.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        self.reader.take_warnings()
    }
}

impl Iterator for RequestReader {
    type Item = Result<Request>;

    fn next(&mut self) -> Option<Self::Item> {
        let plan = |json: &str| Read(json.parse::<Plan>().map(Request::from).map_err(Error::from));
        let deep = |tree| Read(Ok(Request::deep(tree)));
        let read = self.reader.next_or(|json| Plan::is_meant_by(json).then(|| plan(json)), Some(deep))?;
        let place = format!("{}:{}", self.file, self.reader.line());
        Some(match read {
            Ok(Read(Ok(request))) => Ok(Request { place: Some(place), ..request }),
            Ok(Read(Err(error))) => Err(error.at(place)),
            Err(error) => Err(error.into()),
        })
    }
}

/// Realizing input of any kind.
impl Realizer {
    /// The text of one request.
    pub fn realize_request(&self, request: &Request) -> Result<Realization> {
        request.placed(match &request.content {
            Content::Plan(plan) => self.realize_plan(plan),
            Content::Tree(tree) => self.realize(tree),
            Content::Deep(tree) => self.realize_deep(std::slice::from_ref(tree)).map(|mut all| all.swap_remove(0)),
        })
    }

    /// The text or the error of each request. This is faster than one at a time, and gives the same text.
    pub fn realize_requests(&self, requests: &[Request]) -> Vec<Result<Realization>> {
        let (mut plans, mut trees, mut deep) = (Vec::new(), Vec::new(), Vec::new());
        for request in requests {
            match &request.content {
                Content::Plan(plan) => plans.push(plan),
                Content::Tree(tree) => trees.push(tree),
                Content::Deep(tree) => deep.push(tree.clone()),
            }
        }
        let deep = if deep.is_empty() { Ok(Vec::new()) } else { self.realize_deep(&deep) };
        // If a batch fails, each of its requests goes alone, so that the error has a place and the others survive.
        let [mut plans, mut trees, mut deep] =
            [self.plan_texts(&plans), self.sentences(&trees), deep].map(|batch| batch.unwrap_or_default().into_iter());
        let text = |request: &Request| {
            let batch = match request.content {
                Content::Plan(_) => &mut plans,
                Content::Tree(_) => &mut trees,
                Content::Deep(_) => &mut deep,
            };
            batch.next().map_or_else(|| self.realize_request(request), Ok)
        };
        requests.iter().map(text).collect()
    }

    /// Up to `count` different texts for one request, best first, as [`n_best`](Self::n_best) gives for a tree.
    pub fn n_best_for_request(&self, request: &Request, count: usize) -> Result<Vec<Realization>> {
        request.placed(match &request.content {
            Content::Plan(plan) => self.n_best_for_plan(plan, count),
            Content::Tree(tree) => self.n_best(tree, count),
            Content::Deep(tree) => self.n_best_for_deep(tree, count),
        })
    }

    /// The tree of each sentence of a request, with all its function words.
    pub fn trees_for_request(&self, request: &Request) -> Result<Vec<Tree>> {
        request.placed(match &request.content {
            Content::Plan(plan) => self.lower(plan),
            Content::Tree(tree) => Ok(vec![tree.clone()]),
            Content::Deep(tree) => self.expand(std::slice::from_ref(tree)).map(|mut all| vec![all.swap_remove(0).tree]),
        })
    }
}
