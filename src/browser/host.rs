//! The console, clock and interrupts of a web page.

use super::files::{DATA_FOLDER, MemoryFiles, TEMPORARY_FOLDER};
use crate::eval::{Files, Host, Stream, Terminal};
use std::collections::HashMap;
use std::io;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// What the worker provides. `web/src/worker.ts` has its type.
    pub type Page;

    #[wasm_bindgen(method)]
    fn write(this: &Page, text: &str);
    #[wasm_bindgen(method)]
    fn flush(this: &Page);
    #[wasm_bindgen(method)]
    fn columns(this: &Page) -> usize;
    #[wasm_bindgen(method, js_name = readLine)]
    fn read_line(this: &Page, prompt: &str) -> Option<String>;
    #[wasm_bindgen(method, js_name = takeInterrupt)]
    fn take_interrupt(this: &Page) -> bool;
    #[wasm_bindgen(method)]
    fn sleep(this: &Page, seconds: f64);
    #[wasm_bindgen(method, js_name = showImage)]
    fn show_image(this: &Page, png: &[u8]);
    #[wasm_bindgen(method, js_name = timeZone)]
    fn time_zone(this: &Page) -> String;
    #[wasm_bindgen(js_namespace = Date, js_name = now)]
    fn milliseconds_now() -> f64;
}

pub struct BrowserHost {
    page: Page,
    files: MemoryFiles,
    variables: HashMap<String, String>,
}

impl BrowserHost {
    pub fn new(page: Page) -> BrowserHost {
        BrowserHost { variables: [("TZ".to_owned(), page.time_zone())].into(), page, files: MemoryFiles::default() }
    }
}

impl Host for BrowserHost {
    fn write(&mut self, _: Stream, text: &str) -> io::Result<()> {
        self.page.write(text);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.page.flush();
        Ok(())
    }

    fn terminal(&self, _: Stream) -> Option<Terminal> {
        Some(Terminal { columns: self.page.columns(), rows: 24, has_colour: true })
    }

    fn is_interactive(&self) -> bool {
        true
    }

    fn read_line(&mut self, prompt: &str) -> Option<String> {
        self.page.read_line(prompt)
    }

    fn take_interrupt(&mut self) -> bool {
        self.page.take_interrupt()
    }

    fn now(&self) -> f64 {
        milliseconds_now() / 1000.0
    }

    fn sleep(&mut self, seconds: f64) {
        self.page.sleep(seconds);
    }

    fn environment_variable(&self, name: &str) -> Option<String> {
        self.variables.get(name).cloned()
    }

    fn set_environment_variable(&mut self, name: &str, value: &str) {
        self.variables.insert(name.to_owned(), value.to_owned());
    }

    fn show_image(&mut self, png: &[u8], _: &[u8], _: u32, _: u32) -> bool {
        self.page.show_image(png);
        true
    }

    fn temporary_folder(&mut self) -> io::Result<String> {
        Ok(TEMPORARY_FOLDER.into())
    }

    fn data_folder(&self) -> Option<String> {
        Some(DATA_FOLDER.into())
    }

    fn files(&mut self) -> &mut dyn Files {
        &mut self.files
    }
}
