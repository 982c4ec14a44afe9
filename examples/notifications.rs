//! One set of notifications in eleven languages. Only the lemmas differ; they are model-written.

use binlin::Realizer;
use binlin::plan::{self, Plan, money, name, noun, verb, you};

/// A language's code, and its words for deliver, parcel, send, message, pay, confirm and address.
const WORDS: [[&str; 8]; 11] = [
    ["ar", "سلم", "طرد", "أرسل", "رسالة", "دفع", "أكد", "عنوان"],
    ["cs", "doručit", "zásilka", "poslat", "zpráva", "zaplatit", "potvrdit", "adresa"],
    ["de", "liefern", "Paket", "schicken", "Nachricht", "bezahlen", "bestätigen", "Adresse"],
    ["en", "deliver", "parcel", "send", "message", "pay", "confirm", "address"],
    ["es", "entregar", "paquete", "enviar", "mensaje", "pagar", "confirmar", "dirección"],
    ["fi", "toimittaa", "paketti", "lähettää", "viesti", "maksaa", "vahvistaa", "osoite"],
    ["fr", "livrer", "colis", "envoyer", "message", "payer", "confirmer", "adresse"],
    ["it", "consegnare", "pacco", "inviare", "messaggio", "pagare", "confermare", "indirizzo"],
    ["nl", "bezorgen", "pakket", "sturen", "bericht", "betalen", "bevestigen", "adres"],
    ["pt", "entregar", "encomenda", "enviar", "mensagem", "pagar", "confirmar", "morada"],
    ["ru", "доставить", "посылка", "отправить", "сообщение", "заплатить", "подтвердить", "адрес"],
];

fn notifications(
    [_, deliver, parcel, send, message, pay, confirm, address]: [&str; 8],
) -> Result<Vec<Plan>, plan::Error> {
    let (customer, sender) = (|| you().polite(), || name("Anna").feminine());
    let messages = |count| verb(send).past().subject(sender()).recipient(customer()).object(noun(message).count(count));
    let clauses = [
        verb(deliver).past().negated().passive().object(noun(parcel).plural().possessor(customer())),
        messages(1),
        messages(5),
        verb(pay).past().question().subject(customer()).object(money("1249.90", "EUR")),
        verb(confirm).imperative().subject(customer()).object(noun(address).possessor(customer())),
    ];
    clauses.into_iter().map(|clause| clause.build()).collect()
}

fn main() -> binlin::Result<()> {
    for words in WORDS {
        for sentence in Realizer::pretrained(words[0])?.realize_plans(&notifications(words)?)? {
            println!("{}  {sentence}", words[0]);
        }
    }
    Ok(())
}
