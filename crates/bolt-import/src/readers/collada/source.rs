//! Arrays of numbers, as their accessors part them.

use super::document::{Document, count};
use crate::file_error::Result;
use crate::parse::soup::Soup;
use crate::parse::text;
use crate::parse::xml::Element;

/// The first `N` numbers of each element of the source that an input names.
pub fn values<const N: usize>(
    input: Element,
    document: &Document,
    soup: &Soup,
) -> Result<Vec<[f64; N]>> {
    let source = document.follow(input, "source", "source")?;
    let accessor = source.required_child("technique_common")?.required_child("accessor")?;
    let own = source.child("float_array").or(source.child("int_array"));
    let array = own.map_or_else(|| document.follow(accessor, "source", "float_array"), Ok)?;
    let (stride, offset) = (count(accessor, "stride")?.unwrap_or(1), count(accessor, "offset")?);
    let columns = columns::<N>(accessor);
    if columns[N - 1] >= stride {
        return Err(accessor.fault(format!("a stride of {stride} cannot hold {N} values")));
    }

    let (text, stated) = (array.text(), count(accessor, "count")?);
    // A number and the blank after it take two bytes or more.
    let most = (text.len() / 2 + 1).div_ceil(stride).min(stated.unwrap_or(usize::MAX));
    soup.check_work(most.saturating_mul(size_of::<[f64; N]>()).saturating_add(text.len()))?;
    let (mut values, mut value) = (Vec::with_capacity(most), [0.0; N]);
    let mut places = (0..stride).cycle();
    let mut column = 0;
    for word in text::words(&text).skip(offset.unwrap_or(0)) {
        if values.len() == most {
            break;
        }
        if places.next() == Some(columns[column]) {
            value[column] = text::number(word).map_err(|error| array.locate(error))?;
            column = (column + 1) % N;
            values.extend((column == 0).then_some(value));
        }
    }
    match stated {
        Some(stated) if values.len() < stated => Err(array.fault(format!(
            "an array is cut short: it holds {} elements of {stated}",
            values.len()
        ))),
        _ => Ok(values),
    }
}

/// Where an element has its values. A parameter without a name is passed over.
fn columns<const N: usize>(accessor: Element) -> [usize; N] {
    let parameters = accessor.all("param").enumerate();
    let named = parameters.filter(|(_, it)| it.attribute("name").is_some()).map(|(at, _)| at);
    Vec::from_iter(named.take(N)).try_into().unwrap_or(std::array::from_fn(|at| at))
}
