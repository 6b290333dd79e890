//! Goods and their stock in each shop, from a spreadsheet. Goods are known by their name.

use base::{Money, Name, Result};
use db::params;
use platform::imports::{Importable, Status, blame, fault, shop_named};
use platform::{Tx, import_row};

use crate::goods::{Goods, GoodsInput};
use crate::stocks::StockInput;

import_row! {
    pub struct GoodsRow {
        shop: Name = ["Shop", "门店", "Shop name", "门店名称"],
        name: Name = ["Goods", "商品", "Name", "Product", "商品名称", "名称", "品名"],
        category: Option<Name> = ["Category", "分类", "类别", "商品分类"],
        price: Money = ["Price", "售价", "价格", "单价", "零售价"],
        quantity: u32 = ["Stock", "库存", "Quantity", "数量", "库存数量"],
        low_stock: Option<u32> = ["Low stock", "库存预警", "预警库存", "最低库存"],
    }
}

impl Importable for GoodsRow {
    const KIND: &'static str = "goods";
    const TITLE: [&'static str; 2] = ["Goods and stock", "商品和库存"];
    const IDENTITY: &'static [&'static str] = &["shop", "name"];

    async fn apply(self, tx: &mut Tx) -> Result<Status> {
        let Self { shop, name, category, price, quantity, low_stock } = self;
        let shop = shop_named(tx, &shop, "shop").await?.id;
        let mut known: Vec<Goods> = tx.all("where name = $1 and not retired", params![name]).await?;
        let goods = match (known.pop(), known.is_empty()) {
            (None, _) => GoodsInput { name, category, price, photo: None }.save(tx, None).await?,
            (Some(_), false) => {
                return Err(fault(
                    "name",
                    "Several goods have this name. Rename one of them first.",
                    "有多件商品使用这个名称，请先为其中一件改名。",
                ));
            }
            (Some(goods), _) if goods.price != price => {
                return Err(fault(
                    "price",
                    "These goods have another price in the catalogue, or higher up in this file. Goods cost the same in every shop.",
                    "这件商品在商品目录或本文件前面的行中是另一个价格。同一件商品在各门店售价相同。",
                ));
            }
            (Some(goods), _) if category.is_some() && goods.category != category => {
                return Err(fault(
                    "category",
                    "These goods have another category in the catalogue, or higher up in this file.",
                    "这件商品在商品目录或本文件前面的行中属于另一个分类。",
                ));
            }
            (Some(goods), _) => goods,
        };
        let input = StockInput { low_stock, ..StockInput::default() };
        input.create(tx, shop, goods.id, quantity).await.map(|_| Status::New).map_err(blame("quantity"))
    }
}
